// Folding at depth 0 without folding. So few values reach its bar only if the two highest of them
// are rare ones, and a pair of rows all but fixes the period and the phase.
#pragma once

#include <vector>

#include "engine/cpu/fold_bars.h"
#include "engine/cpu/kernels/comb_fold.h"

namespace starsieve::cpu {

class SparseFold {
 public:
  // Returns those of `lanes` that have too many high values for this to pay.
  LaneMask fold(const ByteSegment& bytes, const FoldPlan& plan, const FoldBars& bars,
                LaneMask lanes, int segment, std::vector<FoldSuspect>& suspects);

 private:
  std::array<std::vector<int>, kStripLanes> high_rows_;
};

}  // namespace starsieve::cpu
