// The screen's transforms, with the search's plus sign. Vector lanes lie across columns, so no
// butterfly needs a shuffle, and a column fits the first-level cache.
#pragma once

#include "engine/cpu/kernels/fft_plan.h"

namespace starsieve::cpu {

// `in` and `out` are laid out as the plan says, and do not overlap.
void transform(const FourStepFft<float>& plan, const float* in, float* out, Buffer<float>& scratch);

// Multiplies by `window` first, unless that is null. A value that outgrows 16 bits is clipped, so
// the caller has to check the energy.
void transform(const FourStepFft<std::int16_t>& plan, const std::int16_t* in,
               const std::int16_t* window, std::int16_t* out, Buffer<std::int16_t>& scratch);

inline constexpr int kShortestFft = 8;

// The power spectra of kBlock runs of plan.rows samples, which lie in one row of blocks.
void short_power_spectra(const ColumnFft<float>& plan, const float* in, float* power,
                         Buffer<float>& scratch);

}  // namespace starsieve::cpu
