#include "bench/production.h"
#include "engine/cpu/coarse_spikes.h"
#include "tests/engine/cpu/rungs.h"

namespace starsieve::cpu {
namespace {

// The spikes of two rungs' rates, from the sub-bands of another rung.
void coarse_spikes(benchmark::State& state) {
  const Rig& rig = production();
  Rungs rungs(rig, run_of(rig, size_of(state)), 3);
  const std::span<const std::uint32_t> steps = rungs.ladder.between(9, 11);
  measure(state, "bins", 1.0 * size_of(state) * static_cast<double>(steps.size()),
          [&] { rungs.spike_ceilings(10, steps); });
}
BENCHMARK(coarse_spikes)->Arg(32768)->Arg(kLongest);

}  // namespace
}  // namespace starsieve::cpu
