// Looks through a half-bin spectrum for places where a nearby chirp rate could make a spike.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/cpu/kernels/layout.h"
#include "engine/plan/shortcuts/ladder_margins.h"

namespace starsieve::cpu {

// Lists the first bin of each window whose weighted sum of `ripple` (which summarise() makes, of
// the whole bins as real parts and the half bins as imaginary parts) reaches `bar`. Stops at
// `most`.
void find_bright_windows(const std::int16_t* ripple, Columns layout, int bar, std::size_t most,
                         Buffer<std::int16_t>& scratch, std::vector<int>& windows);

// Applies each rate's taps to one window's half bins, and raises peaks[rate] to the power.
// `taps` is [block of rates][tap] in blocks; `rates` is a multiple of kBlock.
void raise_peaks(const float* window_re, const float* window_im, const float* taps, int rates,
                 float* peaks);

}  // namespace starsieve::cpu
