#include "bench/production.h"
#include "engine/cpu/half_bin_spectrum.h"

namespace starsieve::cpu {
namespace {

void half_bin_spectrum(benchmark::State& state) {
  const Rig& rig = production();
  const int length = size_of(state);
  const Chirped samples =
      rig.tables.samples(0, rig.context.quadratic(run_of(rig, length).steps.back()));
  HalfBinSpectrum spectrum(rig.context);
  measure(state, "samples", length, [&] {
    if (!spectrum.compute(samples, length, rig.tables.rows(length).usual, nullptr)) {
      state.SkipWithError("the spectrum outgrew 16 bits");
    }
  });
}
BENCHMARK(half_bin_spectrum)->Arg(2048)->Arg(16384)->Arg(kLongest);

}  // namespace
}  // namespace starsieve::cpu
