// Runs a search, keeps all that it gives, and compares two such.
#pragma once

#include <gtest/gtest.h>

#include <ostream>
#include <vector>

#include "engine/screen/exact_screen.h"
#include "engine/search/search.h"
#include "tests/engine/lent_screen.h"

namespace starsieve {

inline std::ostream& operator<<(std::ostream& out, const Signal& signal) {
  out.precision(12);
  return out << name_of(signal.kind) << " of " << signal.peak_power << " at length "
             << signal.fft_len << ", " << signal.chirp_rate << " Hz/s, " << signal.freq << " Hz";
}

inline std::ostream& operator<<(std::ostream& out, const BestSignal& best) {
  return out << best.signal << ", scoring " << best.score;
}

struct RecordedSearch {
  // Goes on from `state`, which is left as the last batch made it, even if the search throws.
  void run(const SearchInput& input, Screen& screen, const ThreadPool& pool,
           const RunControl& control = {}) {
    const auto on_batch = [&](std::span<const Signal> reported, const SearchState& next) {
      signals.insert(signals.end(), reported.begin(), reported.end());
      states.push_back(state = next);
    };
    search(input, {.screen = lend(screen),
                   .threads = pool.size(),
                   .control = &control,
                   .start = state,
                   .on_batch = on_batch,
                   .stats = &stats});
  }

  // What a checkpoint made after that batch would restore.
  RecordedSearch after_batch(std::size_t batch) const {
    RecordedSearch earlier;
    earlier.state = states[batch];
    earlier.signals = signals;
    earlier.signals.resize(earlier.state.reported_total());
    return earlier;
  }

  std::vector<Signal> signals;
  std::vector<SearchState> states;  // after each batch
  SearchState state;
  SearchStats stats;
};

inline RecordedSearch exact_search(const SearchInput& input, std::size_t threads = 1) {
  ThreadPool pool(threads);
  RecordedSearch search;
  search.run(input, *make_exact_screen(input, threads), pool);
  return search;
}

inline void expect_same_result(const RecordedSearch& found, const RecordedSearch& expected) {
  EXPECT_EQ(found.state.next_step, expected.state.next_step);
  EXPECT_EQ(found.state.overflowed, expected.state.overflowed);
  for (const Kind kind : kKinds) {
    EXPECT_EQ(found.state.best[kind], expected.state.best[kind]);
    EXPECT_EQ(found.state.reported[kind], expected.state.reported[kind]) << name_of(kind);
  }
  for (std::size_t i = 0; i < std::min(found.signals.size(), expected.signals.size()); ++i) {
    ASSERT_EQ(found.signals[i], expected.signals[i]) << "signal " << i;
  }
  EXPECT_EQ(found.signals.size(), expected.signals.size());
}

}  // namespace starsieve
