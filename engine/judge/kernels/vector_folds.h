// The judge's folds in vectors of doubles, with the bits of plain.h.
#pragma once

#include <span>

#include "engine/plan/fold_plan.h"

namespace starsieve {

// Sets peaks[depth] to the highest sum at each depth of period p. `sums` has room for its phases.
void highest_sums(const double* segment, const FoldFamily& family, int p, double* sums,
                  std::span<double> peaks);

}  // namespace starsieve
