// The loop over batches: a screen nominates, the judge measures, the tally records.
#pragma once

#include <cstdint>
#include <span>

#include "client/data/search_state.h"
#include "client/search/run_control.h"
#include "client/search/screen.h"
#include "client/search/search_input.h"
#include "client/search/thread_pool.h"

namespace starsieve {

class SearchObserver {
 public:
  virtual ~SearchObserver() = default;
  // After each batch, on the thread that runs the search: its signals in order, and the state that
  // follows them. Both have passed the cross-check, and are final.
  virtual void on_batch(std::span<const Signal> reported, const SearchState& state) = 0;
};

struct SearchStats {
  std::uint64_t batches = 0;
  std::uint64_t rows = 0;       // that the steps hold, once for each kind sought in them
  std::uint64_t nominated = 0;  // by the screen, probes aside
  std::uint64_t judged = 0;     // of those; the rest were beaten first
  std::uint64_t probes = 0;
  double screen_seconds = 0;  // wall time spent submitting and waiting
  double judge_seconds = 0;
  double probe_seconds = 0;
};

// Searches from `state` to the end of the schedule or to an overflow. When it throws (Interrupted,
// ScreenFailure, or whatever the observer does), `state` is the last that the observer accepted,
// and the search can go on from there with any screen. `stats` is added to.
void run_search(const SearchInput& input, Screen& screen, ThreadPool& pool,
                const RunControl& control, SearchObserver& observer, SearchState& state,
                SearchStats& stats);

}  // namespace starsieve
