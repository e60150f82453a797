#include "bench/folding.h"
#include "bench/production.h"
#include "engine/cpu/kernels/float_fold.h"
#include "engine/judge/finders.h"

namespace starsieve::cpu {
namespace {

void fold_by_the_judge(benchmark::State& state) {
  const int rows = size_of(state);
  WorkunitHeader header =
      synth::make_header(rows < 8192 ? synth::Motion::drifting : synth::Motion::tracking);
  header.analysis.analysis_fft_lengths = rows < 957 ? 1024 : 128;
  header.analysis.chirps = {{0, header.analysis.analysis_fft_lengths}};
  const SearchPlan plan(header);
  const std::vector<float> floats = NoiseStrip(rows, 1).series(0);
  const std::vector<double> values(floats.begin(), floats.begin() + rows);
  const RunControl control;
  StepFindings findings(plan, 0, {});
  if (findings.shape.segments.length != rows) return state.SkipWithError("no such segment");
  measure(state, "additions", findings.shape.folds.additions, [&] {
    find_pulse(findings, {1, 0, values, mean_of(values)}, {}, control);
    findings.detections.clear();
  });
}
BENCHMARK(fold_by_the_judge)->Apply(segment_lengths);

void fold_in_floats(benchmark::State& state) {
  const FoldPlan plan = folding_shape(size_of(state)).folds;
  const std::vector<float> series = NoiseStrip(size_of(state), 1).series(0);
  Buffer<float> scratch;
  std::vector<float> peaks(plan.depths);
  measure(state, "additions", plan.additions, [&] {
    for (const FoldFamily& family : plan.families) {
      for (int p = family.top; p > family.bottom; --p) {
        fold_peaks(series.data(), family, p, plan.depths, scratch, peaks.data());
      }
    }
  });
}
BENCHMARK(fold_in_floats)->Apply(segment_lengths);

}  // namespace
}  // namespace starsieve::cpu
