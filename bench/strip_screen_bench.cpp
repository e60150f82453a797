#include "bench/production.h"
#include "engine/cpu/strip_screen.h"
#include "engine/judge/finders.h"
#include "tests/engine/cpu/strips.h"

namespace starsieve::cpu {
namespace {

// These seek Gaussians and triplets, without folding, in the 32 series of a strip of noise.
struct StripBench {
  explicit StripBench(int length) : shape(rig.plan.of_length(length)), noise(shape.spectra, 1) {
    const std::vector<std::uint32_t>& steps = run_of(rig, length).steps;
    const std::uint32_t step = *std::find_if(steps.begin(), steps.end(), [&](std::uint32_t index) {
      return !rig.plan.seeks(rig.context.step(index), Kind::pulse);
    });
    strip = {step, kStripLanes, noise.values.data(),
             PowerError::of_taps(kWaterfallTaps.error, kPowerUnit, 16 * kPowerUnit), ~LaneMask{0}};
  }

  double powers() const { return static_cast<double>(noise.values.size()); }

  const Rig& rig = production();
  const LengthPlan& shape;
  const NoiseStrip noise;
  Strip strip;
};

void series_by_the_judge(benchmark::State& state) {
  const StripBench bench(size_of(state));
  const Segments& segments = bench.shape.segments;
  SearchState search;
  search.gaussian_fitted = true;
  std::vector<double> series(bench.shape.spectra);
  measure(state, "powers", bench.powers(), [&] {
    StepFindings findings(bench.rig.plan, bench.strip.step, search);
    for (int lane = 0; lane < kStripLanes; ++lane) {
      for (int t = 0; t < bench.shape.spectra; ++t) series[t] = bench.noise.at(t, lane);
      find_gaussians(findings, lane, series);
      for (int index = 0; bench.shape.triplets && index < segments.count; ++index) {
        const auto values = std::span(series).subspan(segments.start(index), segments.length);
        find_triplets(findings, {lane, segments.start(index), values, mean_of(values)});
      }
    }
  });
}
BENCHMARK(series_by_the_judge)->Arg(2048)->Arg(16384);

void series_by_float_checks(benchmark::State& state) {
  const StripBench bench(size_of(state));
  Series series(bench.rig.context);
  measure(state, "powers", bench.powers(), [&] {
    for (int lane = 0; lane < kStripLanes; ++lane) {
      series.load(bench.strip, lane);
      check_gaussians(bench.rig.context, series);
      if (bench.shape.triplets) check_triplets(bench.rig.context, series);
    }
  });
}
BENCHMARK(series_by_float_checks)->Arg(2048)->Arg(16384);

void series_by_strip_gates(benchmark::State& state) {
  const StripBench bench(size_of(state));
  StripScreen strips(bench.rig.context);
  strips.prepare(bench.shape, bench.strip.error);
  const SeriesGates gates(bench.rig.context, bench.shape, bench.strip.error);
  measure(state, "powers", bench.powers(), [&] { strips.screen(bench.strip, gates); });
}
BENCHMARK(series_by_strip_gates)->Arg(2048)->Arg(16384);

}  // namespace
}  // namespace starsieve::cpu
