// A strip's segment of noise, ready to be folded.
#pragma once

#include "bench/production.h"
#include "tests/engine/cpu/strips.h"

namespace starsieve::cpu {

struct FoldBench {
  explicit FoldBench(int rows)
      : shape(folding_shape(rows)),
        bars(shape, kUsualBars.pulse, {0, 0.5F}),
        strip(rows, 1),
        lanes(strip.to_bytes(bars, bytes)) {}

  // Those that a plain fold of the whole strip takes, however few a technique needs.
  double additions() const { return kStripLanes * shape.folds.additions; }

  const LengthPlan shape;
  const FoldBars bars;
  const NoiseStrip strip;
  ByteSegment bytes;
  const ByteLanes lanes;
};

// From the segments of a drifting workunit to the long ones of a tracking workunit.
inline void segment_lengths(benchmark::internal::Benchmark* benchmark) {
  benchmark->Arg(120)->Arg(957)->Arg(8192);
}

}  // namespace starsieve::cpu
