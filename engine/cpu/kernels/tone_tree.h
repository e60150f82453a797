// The tone finder's Taylor tree, in saturating 16-bit sums. It takes a tile of starts at a time, so
// that its sums stay in the cache, and two of its levels in each pass:
//
//     quarter a   x                      four quarters, each summed with the shift q, give the
//     quarter b     x x                  shifts 4q … 4q + 3 of the whole: ten loads and ten
//     quarter c       x x x              additions for four sums
//     quarter d         x x x x
//                 0 q  2q  3q
#pragma once

#include <cstddef>
#include <cstdint>

#include "engine/cpu/kernels/layout.h"

namespace starsieve::cpu {

inline constexpr int kSaturatedSum = 65535;
inline constexpr int kToneTile = 384;

// Where the powers of one spectrum go. Half bin h has the place (h - origin) modulo 2N.
struct PowerRow {
  std::uint16_t* values = nullptr;
  int origin = 0;         // a multiple of kStripLanes
  int needed = 0;         // places from here on may be left out
  int shift = 0;          // powers are divided by 2^shift, and rounded
  bool is_first = false;  // if not, they are added to what is there
};

// `whole` and `half` are 16-bit spectra: the whole bins, and the half bins above them.
void add_half_bin_powers(const std::int16_t* whole, const std::int16_t* half, Columns layout,
                         const PowerRow& row);

// Each row can be read from 2 · tree_rows before its start, to tone_overhang past the last start.
struct ToneRows {
  const std::uint16_t* first = nullptr;
  std::ptrdiff_t stride = 0;
  int count = 0;
  int tree_rows = 0;
};

constexpr int tone_overhang(int tree_rows) { return 2 * tree_rows + 6 * kStripLanes; }

// The highest sum of any slope from each start. `highest` has room for a tile more.
void highest_track_sums(const ToneRows& rows, int starts, std::uint16_t* highest,
                        Buffer<std::uint16_t>& scratch);

}  // namespace starsieve::cpu
