// Interpolates one series from centred spectra in single precision, with the step's own bend.
#pragma once

#include <complex>

#include "engine/cpu/kernels/interpolate.h"

namespace starsieve::cpu {

using BendTaps = std::array<std::complex<float>, 3>;  // from the middle outward
using RealTaps = std::array<float, kFractionTaps.count>;

// `change` is the step's quadratic less that of the spectra. `fractions` has the taps for each.
void refine_series(const CentredRows& rows, const BendTaps& bend, const RealTaps* fractions,
                   std::uint64_t change, int bin, std::span<float> series);

}  // namespace starsieve::cpu
