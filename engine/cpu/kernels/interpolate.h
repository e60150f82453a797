// Makes one step's powers from centred half-bin spectra that have nearly its bend.
//
// All that is left is a shift in frequency, so the taps are real. Four neighbouring half bins give
// one bin, and as they are bytes, one instruction makes two products and adds them. Each row starts
// at its own place, since the change of rate moves later spectra further:
//
//                                                    strip 0    strip 1
//     half bins     0 1 2 3 4 5 6 7                +----------+----------+
//     row 0         h h h h                 |Σ|²   | 0 1 … 31 | 32 …  63 |
//     row 1           h h h h               --->   | 0 1 … 31 | 32 …  63 |
//     row 2               h h h h                  | 0 1 … 31 | 32 …  63 |
//
// The taps h are drawn for bin 0. A vector lane is a bin, and has them two half bins further on.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "engine/cpu/kernels/rebend.h"
#include "engine/plan/shortcuts/shift_taps.h"

namespace starsieve::cpu {

// Their error takes in that of the transform.
inline constexpr TapSet kFractionTaps{.count = 4,
                                      .span = 1,
                                      .fraction_bits = 8,
                                      .bends_a_radian = 128,
                                      .most_bend = 0,
                                      .taper = 0.55,
                                      .ridge = 1e-7,
                                      .error = 0.0032};

// Two pairs of unsigned bytes, the earlier tap in the low one. Each pair is there twice over, as
// spread() reads it. All four may add up to 258.
using TapBytes = std::array<std::int16_t, 4>;

// How one row of one step is made. A power is |Σ|² / 32768.
struct RowRecipe {
  int at = 0;  // in the planes, of the first half bin that bin 0 takes
  TapBytes taps{};
};

// Fills `strips` strips, `strip_size` apart. Returns the highest power.
int interpolate_strips(BytePlanes source, std::span<const RowRecipe> recipes, int strips,
                       std::size_t strip_size, std::uint16_t* out);

}  // namespace starsieve::cpu
