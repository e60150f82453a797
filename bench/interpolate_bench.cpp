#include "bench/production.h"
#include "engine/cpu/float_spectra.h"
#include "engine/cpu/group_spectra.h"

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
struct TileBench {
  explicit TileBench(int length)
      : is_usable(spectra.transform(
                      make_rate_groups(rig.plan, run_of(rig, length).steps, 200, 1).front()) &&
                  spectra.bend_tile(spectra.subgroups().front(), 0)),
        powers(spectra.tile_bins() * (kSamples / length)) {}

  const Rig& rig = production();
  HalfBinSpectrum spectrum{rig.context};
  GroupSpectra spectra{rig.context, spectrum};
  const bool is_usable;
  const int powers;
};

void bins_by_bending(benchmark::State& state) {
  TileBench bench(size_of(state));
  if (!bench.is_usable) return state.SkipWithError("a spectrum outgrew 16 bits");
  measure(state, "bins", bench.powers,
          [&] { bench.spectra.bend_tile(bench.spectra.subgroups().front(), 0); });
}
BENCHMARK(bins_by_bending)->Arg(2048)->Arg(16384);

void powers_by_interpolation(benchmark::State& state) {
  TileBench bench(size_of(state));
  if (!bench.is_usable) return state.SkipWithError("a spectrum outgrew 16 bits");
  measure(state, "powers", bench.powers,
          [&] { bench.spectra.interpolate(bench.spectra.subgroups().front(), 0); });
}
BENCHMARK(powers_by_interpolation)->Arg(2048)->Arg(16384);

}  // namespace
}  // namespace starsieve::cpu
