#include "bench/production.h"
#include "engine/cpu/shared_waterfall.h"

namespace starsieve::cpu {
namespace {

void powers_by_transform(benchmark::State& state) {
  const Rig& rig = production();
  const int length = size_of(state);
  const std::uint32_t step = run_of(rig, length).steps.front();
  FloatSpectra floats(rig.context);
  Buffer<float> power(kSamples);
  measure(state, "powers", kSamples, [&] {
    for (int t = 0; t < kSamples / length; ++t) floats.compute(step, t, &power[t * length]);
  });
}
BENCHMARK(powers_by_transform)->Arg(2048)->Arg(16384);

// One tile stays in the cache, as it does through the steps of a group.
void powers_by_interpolation(benchmark::State& state) {
  const Rig& rig = production();
  const int length = size_of(state);
  const std::uint64_t quadratic = rig.context.quadratic(run_of(rig, length).steps.front());
  HalfBinSpectrum spectrum(rig.context);
  FloatSpectra floats(rig.context);
  StripScreen strips(rig.context);
  SharedWaterfall shared(rig.context, spectrum, floats, strips);
  if (!shared.transform(length, 0)) return state.SkipWithError("a spectrum outgrew 16 bits");
  const int spectra = kSamples / length;
  measure(state, "powers", shared.strips_a_tile() * kStripLanes * spectra,
          [&] { shared.interpolate(quadratic, 0); });
}
BENCHMARK(powers_by_interpolation)->Arg(2048)->Arg(16384);

}  // namespace
}  // namespace starsieve::cpu
