// The tables of the screen's transforms, in single precision or in 16-bit fixed point.
#pragma once

#include <cstdint>
#include <type_traits>

#include "engine/cpu/kernels/layout.h"

namespace starsieve::cpu {

// In 16 bits, radix 8 takes the fewest multiplications, and radix 4 comes first and last where the
// rows need it. Blocks of floats are twice as large, and eight rows far apart overfill a cache set.
template <typename T>
constexpr int radix_for(int span) {
  if (std::is_floating_point_v<T>) return span == 32 ? 8 : 4;
  return __builtin_ctz(span) % 3 == 1 ? 4 : 8;
}

// The *inner* pass is the last but one.
template <typename T>
constexpr bool is_inner_span(int span) {
  return span / radix_for<T>(span) <= 8;
}

template <typename T>
constexpr int last_radix_for(int rows) {
  while (rows > 8) rows /= radix_for<T>(rows);
  return rows;
}

// A transform down a column of blocks. In 16 bits each pass but the last is scaled so that noise
// keeps its strength. For radix 8 that is by just under 1/√8, which leaves each part under 2^14.
template <typename T>
struct ColumnFft {
  explicit ColumnFft(int row_count, bool rounds_outward = true);

  int last_radix() const { return last_radix_for<T>(rows); }
  int inner_span() const { return inner_radix * last_radix(); }

  int rows;
  int inner_radix = 1;
  Buffer<T> twiddles;           // by pass and butterfly: re, re, im, im of w and its powers
  Buffer<T> inner_twiddles;     // in whole blocks: a row for each bin of each inner butterfly
  std::vector<int> first_bins;  // the lowest bin of each butterfly of the last pass
  double gain = 1;              // over a transform that is not scaled
};

// A transform of `input.length()` points: down the columns, a twiddle, a transposition, and down
// the columns again. Both sides of `input` are at least kBlock.
//
// One table for that twiddle would be as large as the data, and push them out of the cache. So the
// inner pass applies the part that goes with its own digit of the bin, along with its own twiddles,
// and the last pass applies the rest.
template <typename T>
struct FourStepFft {
  explicit FourStepFft(Columns input_layout);

  Columns inner_layout() const { return {first.inner_span(), input.width}; }
  Columns last_layout() const { return {input.rows / first.inner_radix, input.width}; }

  Columns input;
  Columns output;
  ColumnFft<T> first;
  ColumnFft<T> second;
  Buffer<T> inner_twiddles;  // a row for each bin of each butterfly of a span
  Buffer<T> last_twiddles;   // a row for each bin of the first butterfly of each such span
  bool second_has_room;      // whether those leave each part under 2^14, as a pass of radix 8 does
  double gain;               // in 16 bits, about 2 / sqrt(length)
};

inline constexpr int kShortestFourStep = kBlock * kBlock;

// The most nearly square layout of a length.
Columns square_layout(int length);

// exp(iπ·n/N), which moves a transform by half a bin: a factor for each row, times one for each
// column.
struct HalfBinTurn {
  explicit HalfBinTurn(const FourStepFft<std::int16_t>& plan);

  Buffer<std::int16_t> of_rows;        // re, re, im, im
  Buffer<std::int16_t> last_twiddles;  // in place of the plan's, with the columns' factors
};

struct HalfBinFft {
  explicit HalfBinFft(Columns layout) : fft(layout), turn(fft) {}

  FourStepFft<std::int16_t> fft;
  HalfBinTurn turn;
};

}  // namespace starsieve::cpu
