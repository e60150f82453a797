#include "bench/production.h"
#include "engine/cpu/float_spectra.h"
#include "engine/judge/finders.h"
#include "engine/judge/waterfall.h"

namespace starsieve::cpu {
namespace {

// Both of these take one spectrum from samples to its spikes and, at the longest, autocorrelations.
void spectrum_by_the_judge(benchmark::State& state) {
  const Rig& rig = production();
  const std::uint32_t step = run_of(rig, size_of(state)).steps.back();
  Waterfall waterfall(rig.input);
  measure(state, "samples", size_of(state), [&] {
    StepFindings findings(rig.plan, step, {});
    waterfall.start_step(findings.step, {});
    const std::span<const double> spectrum = waterfall.spectrum(3);
    find_spikes(findings, 3, spectrum);
    if (findings.shape.autocorrs) find_autocorrs(findings, 3, spectrum, rig.input.fft);
  });
}
BENCHMARK(spectrum_by_the_judge)->Arg(32768)->Arg(kLongest);

void spectrum_in_floats(benchmark::State& state) {
  const Rig& rig = production();
  const std::uint32_t step = run_of(rig, size_of(state)).steps.back();
  FloatSpectra floats(rig.context);
  measure(state, "samples", size_of(state),
          [&] { floats.recheck(step, 3, true, size_of(state) == kLongest); });
}
BENCHMARK(spectrum_in_floats)->Arg(32768)->Arg(kLongest);

}  // namespace
}  // namespace starsieve::cpu
