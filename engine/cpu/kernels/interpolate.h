// Makes one step's powers from the half-bin spectra of a nearby chirp rate.
//
// A row of the source holds two planes, of the whole bins and of the half bins. Each is in the
// order of the bins and continued circularly. A value is two bytes, so that one instruction makes
// two products and adds them.
//
// Five neighbouring half bins, times the row's taps, give one bin. Each row starts at its own
// place, since the change of rate moves later spectra further:
//
//     whole bins    0   1   2   3   4   5            strip 0    strip 1
//     half bins       0   1   2   3   4   5        +----------+----------+
//     row 0         h h h h h               |Σ|²   | 0 1 … 31 | 32 …  63 |
//     row 1           h h h h h             --->   | 0 1 … 31 | 32 …  63 |
//     row 2               h h h h h                | 0 1 … 31 | 32 …  63 |
//
// The taps h are drawn for bin 0. A vector lane is a bin, and has them one whole bin further on.
#pragma once

#include <array>
#include <cstdint>

#include "engine/cpu/kernels/layout.h"
#include "engine/plan/shortcuts/shift_taps.h"

namespace starsieve::cpu {

// A value of the source has its real part in the low byte. Each byte is its part plus this.
inline constexpr int kByteZero = 128;

// Twice over, as spread() reads it.
using TwiceOver = std::array<std::int16_t, 2>;

// What gives one part of the sum.
struct PartTaps {
  std::array<TwiceOver, kWaterfallTaps.count> factors;  // of a value's two bytes, as signed bytes
  TwiceOver start;                                      // cancels kByteZero
};

struct ByteTaps {
  PartTaps re;
  PartTaps im;
};

// How one row of one step is made.
struct RowRecipe {
  int first_half_bin = 0;
  ByteTaps taps{};
  TwiceOver growth{};  // a power is |Σ|² / 32768, times 1 + growth / 32768
};

struct HalfBinRows {
  const std::int16_t* values = nullptr;
  std::size_t plane_size = 0;
  int length = 0;
  int spectra = 0;
};

// Fills a plane, whose size is a multiple of kBlock, with the bins times `scale` / 32768. That has
// to leave each of them at most 127 in size.
void store_plane(const std::int16_t* bins, Columns layout, std::int16_t scale, std::size_t size,
                 std::int16_t* plane);

// Fills `strips` strips, `strip_size` apart, from `first_bin` on. Returns the highest power.
int interpolate_strips(const HalfBinRows& source, const RowRecipe* recipes, int first_bin,
                       int strips, std::size_t strip_size, std::uint16_t* out);

}  // namespace starsieve::cpu
