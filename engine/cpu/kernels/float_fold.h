// Folds one series at one period in single precision, with vector lanes along the phases.
#pragma once

#include "engine/cpu/kernels/layout.h"
#include "engine/plan/fold_plan.h"

namespace starsieve::cpu {

// Writes the highest sum of each depth. It may read kBlock values past the end of the segment.
void fold_peaks(const float* segment, const FoldFamily& family, int p, int depths,
                Buffer<float>& scratch, float* peaks);

}  // namespace starsieve::cpu
