// From spectra to powers, and the reductions over them.
#pragma once

#include <cstdint>

#include "engine/cpu/kernels/layout.h"

namespace starsieve::cpu {

// In the order of the bins.
void powers_in_order(const float* spectrum, Columns layout, float* power);

float highest_of(const float* values, int count);

// Makes a strip of the 32 series that start at `power`, each scaled to a mean of kPowerUnit and
// rounded. Returns the lanes whose mean is not above `faint`.
LaneMask quantise_strip(const float* power, std::size_t stride, int spectra, float faint,
                        std::uint16_t* strip);

}  // namespace starsieve::cpu
