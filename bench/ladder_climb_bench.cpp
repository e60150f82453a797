#include "bench/production.h"
#include "engine/cpu/ladder_climb.h"

namespace starsieve::cpu {
namespace {

// The same work as spectrum_in_floats, at every rate of one rung after another.
void spectrum_on_a_ladder(benchmark::State& state) {
  const Rig& rig = production();
  const RateLadder ladder(rig.plan, run_of(rig, size_of(state)));
  HalfBinSpectrum spectrum(rig.context);
  FloatSpectra floats(rig.context);
  ClimbingGear gear(rig.context, spectrum, floats);
  const std::span<const std::uint32_t> steps = ladder.between(0, 200);
  ThreadPool pool(1);
  measure(state, "samples", 1.0 * size_of(state) * static_cast<double>(steps.size()), [&] {
    LadderClimb(ladder, 3).screen(steps, gear);
    settle_doubts(std::array{&gear}, pool);
  });
}
BENCHMARK(spectrum_on_a_ladder)->Arg(32768)->Arg(kLongest)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace starsieve::cpu
