#include "bench/folding.h"
#include "bench/production.h"
#include "engine/cpu/kernels/comb_fold.h"

namespace starsieve::cpu {
namespace {

// With fold_sparsely, it does the work of fold_in_floats.
void fold_by_combs(benchmark::State& state) {
  const FoldBench bench(size_of(state));
  const FoldPlan& plan = bench.shape.folds;
  Buffer<std::uint8_t> scratch;
  std::vector<FoldSuspect> suspects;
  measure(state, "additions", bench.additions(), [&] {
    suspects.clear();
    for (int family = 0; family < 3; ++family) {
      comb_fold(bench.bytes, plan.families[family], plan.depths, bench.bars.sums[family].data(),
                bench.lanes.converted, {0, 0, family}, scratch, suspects);
    }
  });
}
BENCHMARK(fold_by_combs)->Apply(segment_lengths);

}  // namespace
}  // namespace starsieve::cpu
