// Interpolates one series from centred spectra in single precision, with the step's own bend.
#pragma once

#include <complex>

#include "engine/cpu/kernels/interpolate.h"

namespace starsieve::cpu {

using BendTaps = std::array<std::complex<float>, 3>;  // from the middle outward
using RealTaps = std::array<float, kFractionTaps.count>;

// How one row of one step is refined, at any bin. The four taps of a fraction and the five of a
// bend make eight between them.
struct FineRecipe {
  static constexpr int kTapsAPlane = 4;

  int first_half_bin = 0;                                      // that bin 0 takes
  std::array<float, CentredRows::kPlanes * kTapsAPlane> taps;  // in the order of the planes
};

// `change` is the step's quadratic less that of the spectra. `fractions` has the taps for each.
void plan_refining(int length, const BendTaps& bend, const RealTaps* fractions,
                   std::uint64_t change, std::span<FineRecipe> recipes);

void refine_series(const CentredRows& rows, std::span<const FineRecipe> recipes, int bin,
                   float* series);

}  // namespace starsieve::cpu
