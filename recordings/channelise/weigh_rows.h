// The inner loop of the filter bank, in the widest vectors that the host has.
#pragma once

#include <cstddef>

namespace starsieve {

// Whole vectors are read and written: each array needs this many floats after its end.
inline constexpr std::size_t kVectorSlack = 16;

constexpr std::size_t sums_pitch(std::size_t columns) {
  return (columns / kVectorSlack + 1) * kVectorSlack;
}

// For each of four frames f and each column c, sums taps[n + (3 - f) · decimation] times the input
// at n = row · columns + c, over the rows. The frames differ only in where the filter
// lies, so each input value is loaded once for all four.
struct RowSums {
  std::size_t columns = 0;
  std::size_t decimation = 0;
  std::size_t rows = 0;
  const float* taps = nullptr;
  const float* re = nullptr;
  const float* im = nullptr;
  float* sums = nullptr;  // [frame][real, imaginary][sums_pitch(columns)], best aligned to a vector
};

void weigh_rows(const RowSums& rows);

}  // namespace starsieve
