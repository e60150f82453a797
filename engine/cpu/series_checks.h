// The three series finders in single precision, with margins. Each nominates the series unless it
// can show that nothing in it matters.
#pragma once

#include <span>

#include "engine/cpu/kernels/comb_fold.h"
#include "engine/cpu/series.h"

namespace starsieve::cpu {

void check_gaussians(const Context& context, Series& series);

void check_triplets(const Context& context, Series& series);

// The suspects are this series', sorted.
void check_pulses(const Context& context, Series& series, std::span<const FoldSuspect> suspects,
                  Buffer<float>& scratch);

}  // namespace starsieve::cpu
