// What the benchmarks share: a production workunit of noise, and a way to give rates.
#pragma once

#include <benchmark/benchmark.h>

#include <algorithm>

#include "engine/synth/headers.h"
#include "tests/engine/cpu/rig.h"

namespace starsieve::cpu {

inline constexpr int kLongest = 131072;
inline constexpr int kSamples = kProductionSamples;

// Where noise has brought the bests by the middle of a search.
inline constexpr Bars kUsualBars{23, 17, 0.95F, 0, true};

inline Rig& production() {
  static Rig rig(synth::make_header(synth::Motion::drifting), kUsualBars);
  rig.nominations.finish();
  rig.nominations.start(kUsualBars);
  return rig;
}

inline const RateRun& run_of(const Rig& rig, int length) {
  return *std::find_if(rig.runs.begin(), rig.runs.end(),
                       [&](const RateRun& run) { return run.length == length; });
}

inline int size_of(const benchmark::State& state) { return static_cast<int>(state.range(0)); }

// Calls `work` once an iteration, and reports `count` of `what` for each, per CPU second.
template <typename Work>
void measure(benchmark::State& state, const char* what, double count, Work work) {
  work();  // makes the tables and buffers that it needs
  for ([[maybe_unused]] const auto iteration : state) {
    work();
    benchmark::ClobberMemory();
  }
  state.counters[what] = {count, benchmark::Counter::kIsIterationInvariantRate};
}

}  // namespace starsieve::cpu
