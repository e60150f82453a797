#include "bench/production.h"
#include "engine/cpu/coarse_autocorrs.h"
#include "tests/engine/cpu/rungs.h"

namespace starsieve::cpu {
namespace {

// With the half-bin spectrum that it starts from.
void lags_of_a_rung(benchmark::State& state) {
  const Rig& rig = production();
  Rungs rungs(rig, run_of(rig, kLongest), 3);
  measure(state, "samples", kLongest, [&] { rungs.lags_at(10); });
}
BENCHMARK(lags_of_a_rung);

// The autocorrelations of one rung's rates, once the eight rungs' lags are there.
void coarse_autocorrs(benchmark::State& state) {
  const Rig& rig = production();
  Rungs rungs(rig, run_of(rig, kLongest), 3);
  std::array<const RungLags*, kRateTaps> around{};
  for (int j = 0; j < kRateTaps; ++j) around[j] = &rungs.lags_at(10 + j - (kRateTaps / 2 - 1));
  const std::span<const std::uint32_t> steps = rungs.ladder.between(10, 11);
  CoarseAutocorrs autocorrs(rig.context);
  measure(state, "delays", kLongest / 2.0 * static_cast<double>(steps.size()),
          [&] { autocorrs.ceilings(around, rungs.ladder, 3, steps); });
}
BENCHMARK(coarse_autocorrs);

}  // namespace
}  // namespace starsieve::cpu
