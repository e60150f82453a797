// Takes a window of half bins to the chirp rates around its own.
#pragma once

#include "engine/cpu/kernels/layout.h"
#include "engine/plan/shortcuts/ladder_margins.h"

namespace starsieve::cpu {

// Applies each rate's taps to one window's half bins, and raises peaks[rate] to the power.
// `taps` is [block of rates][tap] in blocks; `rates` is a multiple of kBlock.
void raise_peaks(const float* window_re, const float* window_im, const float* taps, int rates,
                 float* peaks);

}  // namespace starsieve::cpu
