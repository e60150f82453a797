// Makes one step's powers from the half-bin spectra of a nearby chirp rate.
//
// A row of the source holds four planes, each in the order of the bins and continued circularly:
//
//     whole bins, re | whole bins, im | half bins, re | half bins, im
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

// In units of 32768, and each twice over.
struct FixedTaps {
  std::array<std::array<std::int16_t, 2>, kWaterfallTaps.count> re;
  std::array<std::array<std::int16_t, 2>, kWaterfallTaps.count> im;
};

// How one row of one step is made.
struct RowRecipe {
  int first_half_bin = 0;
  FixedTaps taps{};
};

struct HalfBinRows {
  const std::int16_t* values = nullptr;
  std::size_t plane_size = 0;
  int length = 0;
  int spectra = 0;
};

// Fills `strips` strips, `strip_size` apart, from `first_bin` on. Returns the highest power.
int interpolate_strips(const HalfBinRows& source, const RowRecipe* recipes, int first_bin,
                       int strips, std::size_t strip_size, std::uint16_t* out);

}  // namespace starsieve::cpu
