// The screen's transforms, with the search's plus sign. Vector lanes lie across columns, so no
// butterfly needs a shuffle, and a column fits the first-level cache.
//
// A long transform sees its N = R·W samples as R rows of W. Here R = 2 and W = 4:
//
//     x0 x1 x2 x3    transform down    a0 a1 a2 a3    turn over    a0 b0    down    X0 X1
//     x4 x5 x6 x7    each column,      b0 b1 b2 b3    -------->    a1 b1    again   X2 X3
//                    and twiddle                                   a2 b2    ---->   X4 X5
//                    ------------->                                a3 b3            X6 X7
//
// Sixteen neighbouring columns go through each step together, as one column of blocks.
#pragma once

#include "engine/cpu/kernels/fft_plan.h"

namespace starsieve::cpu {

// `in` and `out` are laid out as the plan says, and do not overlap.
void transform(const FourStepFft<float>& plan, const float* in, float* out, Buffer<float>& scratch);

// Of the powers |z|² / 32768 of a transform in 16 bits.
struct PowerSummary {
  double total = 0;
  int peak = 0;
};

// Multiplies by `window` first, unless that is null. A value that outgrows 16 bits is clipped, so
// the caller has to check the energy.
PowerSummary transform(const FourStepFft<std::int16_t>& plan, const std::int16_t* in,
                       const std::int16_t* window, std::int16_t* out,
                       Buffer<std::int16_t>& scratch);
// The same, with no window, at the whole bins (`half` is 0) or half a bin above them. No value
// of `in` is further from 0 than `largest`. A low bound spares the first sums their saturation.
PowerSummary transform(const HalfBinFft& plan, const std::int16_t* in, double largest, int half,
                       std::int16_t* out, Buffer<std::int16_t>& scratch);
inline constexpr double kAnySize = 65536;

inline constexpr int kShortestFft = 8;

// The power spectra of kBlock runs of plan.rows samples, which lie in one row of blocks.
void short_power_spectra(const ColumnFft<float>& plan, const float* in, float* power,
                         Buffer<float>& scratch);

}  // namespace starsieve::cpu
