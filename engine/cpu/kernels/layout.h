// How the kernels' data lie in memory. It is the same for every instruction set.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "engine/base/buffer.h"

namespace starsieve::cpu {

// Complex values come in blocks: 16 real parts, then their 16 imaginary parts.
inline constexpr int kBlock = 16;
inline constexpr int kBlockSize = 2 * kBlock;

// A sequence cut into rows of `width`, and stored by columns of blocks, so that a transform down
// the columns reads memory in order:
//
//       0 …  15 |  16 …  31         block 0 | block 3
//      32 …  47 |  48 …  63         block 1 | block 4
//      64 …  79 |  80 …  95         block 2 | block 5
struct Columns {
  int rows = 0;
  int width = 0;  // a power of two, unless there is one row

  int length() const { return rows * width; }
  std::size_t size() const { return 2 * static_cast<std::size_t>(length()); }
  std::size_t offset(int row, int column) const {
    const auto at = static_cast<std::size_t>(column);
    return (at / kBlock * rows + row) * kBlockSize + at % kBlock;
  }
  std::size_t offset_of(int index) const {
    return offset(index >> __builtin_ctz(width), index & (width - 1));
  }
};

// The whole bins, and the half bins above them.
using HalfBins = std::array<Buffer<std::int16_t>, 2>;

// The series of 32 neighbouring bins, as 16-bit powers [t][32]. Each vector lane follows one
// series.
inline constexpr int kStripLanes = 32;
using LaneMask = std::uint32_t;

// The usual mean of a 16-bit power, and where one from single precision is clipped.
inline constexpr int kPowerUnit = 256;
inline constexpr int kPowerCeiling = 32767;

}  // namespace starsieve::cpu
