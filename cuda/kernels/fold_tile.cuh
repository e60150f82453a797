// Fills a block's tile with a byte for each value of its columns. A thread packs every so-manyth
// row of two neighbouring columns.
#pragma once

#include "cuda/kernels/fold_packed.cuh"

namespace starsieve::gpu {

inline constexpr int kLog2MostTileColumns = 7;
// A larger debt would lower the limits so far that its neighbours passed the sieve all the time.
// Noise gives a few hundred such columns in a workunit.
inline constexpr float kMostDebt = 6 * kUnitsPerMean;

// From 1 to just under 2. Folds add up rows in even strides, so the bits have to be well mixed.
__device__ inline float one_plus_dither(unsigned row, unsigned column) {
  unsigned bits = (row + column * 0x632be5abU) * 0x9e3779b1U;
  bits = (bits ^ bits >> 15) * 0x85ebca6bU;
  bits = (bits ^ bits >> 13) * 0xc2b2ae35U;
  return __uint_as_float(__float_as_uint(1.0F) | bits >> 16 << 7);
}

class ColumnPacker {
 public:
  // A column that is not to be folded gets a little under its mean throughout, and never passes.
  __device__ ColumnPacker(const Pass& pass, float mean, int length)
      : gain_(mean > 0
                  ? kUnitsPerMean * (1 + kFloatMargin / 2) / bound_mean(pass, mean, length).least
                  : 0),
        blank_(mean > 0 ? 0 : kUnitsPerMean - 1) {}

  __device__ unsigned pack(float value, float one_plus_dither) {
    const float units = value * gain_ + blank_;
    const float clipped = fminf(units, kLargestPackedValue);
    debt_ += units - clipped;
    return __float2uint_rz(clipped + one_plus_dither) - 1;
  }

  __device__ void add_debt_to(float* total) const {
    if (debt_ > 0) atomicAdd(total, debt_);
  }

 private:
  float gain_;
  float blank_;
  float debt_ = 0;
};

// Every thread of the block calls this. It is false, and fills nothing, if no column is to be
// folded. `debts` gets what clipping takes from each column.
__device__ inline bool pack_tile(const Pass& pass, const Columns& columns, const FoldTile& shape,
                                 int first_column, std::uint16_t* tile, float* debts) {
  const int log2_pairs = shape.log2_columns - 1;
  const int pair = threadIdx.x & ((1 << log2_pairs) - 1);
  const int first_row = threadIdx.x >> log2_pairs;
  const int index = first_column + 2 * pair;
  const bool exists = index < columns.count;
  const float2 means = exists ? *reinterpret_cast<const float2*>(columns.means + index) : float2{};
  if (first_row == 0) debts[2 * pair] = debts[2 * pair + 1] = 0;
  if (!__syncthreads_or(means.x > 0 || means.y > 0)) return false;

  const Column column = column_at(pass, columns, exists ? index : 0);
  ColumnPacker low(pass, means.x, columns.length);
  ColumnPacker high(pass, means.y, columns.length);
  const int rows_at_once = blockDim.x >> log2_pairs;
#pragma unroll 8
  for (int i = first_row; i < columns.length; i += rows_at_once) {
    const float2 two =
        __ldg(reinterpret_cast<const float2*>(column.first + (i << pass.log2_length)));
    const float dither = one_plus_dither(i, index);
    tile[(i << log2_pairs) + pair] = low.pack(two.x, dither) | high.pack(two.y, dither) << 8;
  }
  if (first_row == 0) tile[(columns.length << log2_pairs) + pair] = 0;
  low.add_debt_to(&debts[2 * pair]);
  high.add_debt_to(&debts[2 * pair + 1]);
  __syncthreads();
  return true;
}

// Of the columns of one thread.
struct Debts {
  float most = 0;         // of those that go through the sieve
  unsigned unsieved = 0;  // a bit for each that is folded plainly at every period
};

__device__ inline Debts read_debts(const float* debts, int count) {
  Debts read;
#pragma unroll 1
  for (int i = 0; i < count; ++i) {
    if (debts[i] > kMostDebt) {
      read.unsieved |= 1U << i;
    } else {
      read.most = fmaxf(read.most, debts[i]);
    }
  }
  return read;
}

}  // namespace starsieve::gpu
