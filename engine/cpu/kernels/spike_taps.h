// Takes a window of half bins to the chirp rates around its own.
#pragma once

#include <complex>
#include <span>

#include "engine/cpu/kernels/rung_survey.h"

namespace starsieve::cpu {

// What a tap of 1 is stored as. No sum then outgrows 32 bits.
inline constexpr int kSpikeTapUnit = 8192;

// The taps of kBlock rates. For each tap, every rate has the pair that makes the real part of the
// product, and then every rate the pair for the imaginary part.
inline constexpr int kBlockTapsSize = kSpikeTaps.count * 2 * kBlockSize;

void set_taps(int rate, std::span<const std::complex<float>> of_rate, std::int16_t* taps);

// Applies each rate's taps to one window's half bins, and raises peaks[rate] to |Σ|². `rates` is a
// multiple of kBlock.
void raise_peaks(const WindowBins& window, const std::int16_t* taps, int rates, float* peaks);

}  // namespace starsieve::cpu
