#include "bench/folding.h"
#include "bench/production.h"
#include "engine/cpu/kernels/float_fold.h"
#include "engine/cpu/sparse_fold.h"

namespace starsieve::cpu {
namespace {

// These two fold at depth 0 alone.
void fold_depth_0_in_floats(benchmark::State& state) {
  const FoldBench bench(size_of(state));
  const std::vector<float> series = bench.strip.series(0);
  Buffer<float> scratch;
  float peak = 0;
  measure(state, "series", 1, [&] {
    for (const FoldFamily& family : bench.shape.folds.families) {
      for (int p = family.top; p > family.bottom; --p)
        fold_peaks(series.data(), family, p, 1, scratch, &peak);
    }
  });
}
BENCHMARK(fold_depth_0_in_floats)->Apply(segment_lengths);

void fold_sparsely(benchmark::State& state) {
  const FoldBench bench(size_of(state));
  SparseFold sparse;
  std::vector<FoldSuspect> suspects;
  measure(state, "series", kStripLanes, [&] {
    suspects.clear();
    sparse.fold(bench.bytes, bench.shape.folds, bench.bars, bench.lanes.with_surplus, 0, suspects);
  });
}
BENCHMARK(fold_sparsely)->Apply(segment_lengths);

}  // namespace
}  // namespace starsieve::cpu
