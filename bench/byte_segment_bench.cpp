#include "bench/folding.h"
#include "bench/production.h"
#include "engine/cpu/kernels/byte_segment.h"

namespace starsieve::cpu {
namespace {

void segment_to_bytes(benchmark::State& state) {
  FoldBench bench(size_of(state));
  measure(state, "powers", kStripLanes * size_of(state),
          [&] { bench.strip.to_bytes(bench.bars, bench.bytes); });
}
BENCHMARK(segment_to_bytes)->Apply(segment_lengths);

}  // namespace
}  // namespace starsieve::cpu
