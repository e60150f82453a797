#include "client/self_test.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <vector>

#include "client/search/exact_screen.h"
#include "client/search/search.h"
#include "client/synth/headers.h"
#include "client/synth/inject.h"
#include "client/synth/noise.h"

namespace starsieve {
namespace {

SearchInput make_self_test_input() {
  constexpr std::int64_t kSamples = std::int64_t{1} << 17;
  constexpr double kChirpLimit = 0.02;  // Hz/s
  constexpr double kOverThreshold = 1.3;

  WorkunitHeader header = synth::make_header(synth::Motion::drifting, kSamples);
  synth::limit_chirps(header, kChirpLimit);
  header.analysis.max_signals = 10'000;
  const SearchPlan plan(header);
  std::vector<Sample> samples = synth::make_noise(kSamples, 1);
  double offset = -0.35 * header.sample_rate;
  for (const Kind kind : kKinds) {
    synth::Injection signal{.kind = kind, .offset = offset};
    signal.power = kOverThreshold * synth::threshold_power(plan, signal);
    synth::inject(plan, signal, samples);
    offset += 0.17 * header.sample_rate;
  }
  return {header, samples};
}

struct SelfTestRun final : SearchObserver {
  SelfTestRun(const SearchInput& input, Screen& screen, ThreadPool& pool,
              const RunControl& control) {
    run_search(input, screen, pool, control, *this, state, stats);
  }

  void on_batch(std::span<const Signal> reported, const SearchState& /*state*/) override {
    signals.insert(signals.end(), reported.begin(), reported.end());
  }

  std::vector<Signal> of_kind(Kind kind) const {
    std::vector<Signal> found;
    std::copy_if(signals.begin(), signals.end(), std::back_inserter(found),
                 [kind](const Signal& signal) { return signal.kind == kind; });
    return found;
  }

  std::vector<Signal> signals;
  SearchState state;
  SearchStats stats;
};

bool compare_runs(const SelfTestRun& expected, const SelfTestRun& actual, std::ostream& out) {
  bool passed = actual.signals == expected.signals;
  for (const Kind kind : kKinds) {
    const std::vector<Signal> wanted = expected.of_kind(kind);
    const std::vector<Signal> found = actual.of_kind(kind);
    const bool same =
        !wanted.empty() && found == wanted && actual.state.best[kind] == expected.state.best[kind];
    out << fmt::format("  {:<9} {:>3} of {:>3} found  {}\n", name_of(kind), found.size(),
                       wanted.size(), same ? "ok" : "WRONG");
    passed = passed && same;
  }
  out << fmt::format("  {} of {} rows nominated\n", actual.stats.nominated, actual.stats.rows);
  return passed;
}

}  // namespace

bool run_self_test(const SelfTestScreenMaker& make_screen, ThreadPool& pool,
                   const RunControl& control, std::ostream& out) {
  const SearchInput input = make_self_test_input();
  const std::unique_ptr<Screen> screen = make_screen(input);
  out << "Self-test of " << screen->name() << ", against the judge\n" << std::flush;
  bool passed = false;
  try {
    const SelfTestRun actual(input, *screen, pool, control);
    const SelfTestRun expected(input, *make_exact_screen(input, pool.size()), pool, control);
    passed = compare_runs(expected, actual, out);
  } catch (const ScreenFailure& failure) {
    out << "  " << failure.what() << '\n';
  }
  out << (passed ? "Self-test passed.\n" : "Self-test FAILED.\n");
  return passed;
}

}  // namespace starsieve
