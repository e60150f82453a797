// Sums a waterfall along every track, with a Taylor tree tiled in shared memory.
//
// A block owns the tracks of one rate and one shear that start in `starts` neighbouring half bins.
// It takes the spectra a group at a time, and shears them as it loads them:
//
//          |<- starts ->|
//   t = 0  |############|.               a tile: one group's rows, as far as a track can have come
//          |############|...
//   t = 16 |############|.....           level 1    level 2    level 3    level 4
//          |############|.......         2 rows,    4 rows,    8 rows,    16 rows,
//   t = 32 |############|.........       2 shifts   4 shifts   8 shifts   16 shifts
//
// The tree's lower levels go back and forth between two tiles, and leave the group's sum for each
// of its shifts. A whole track is one of those from each group. A thread owns the tracks of one
// start and up to 32 shifts, and adds them up in registers, so that no sum is ever written out.
#include <algorithm>

#include "cuda/kernels/nominate.cuh"
#include "cuda/kernels/tone_kernels.h"
#include "engine/plan/tone_plan.h"

namespace starsieve::gpu {
namespace {

constexpr int kMostGroupRows = 16;
constexpr int kMostTracksAThread = 32;
static_assert(kMostToneSpectra <= kBlock, "a thread finds the path of one shift");
static_assert(kBlock * kMostTracksAThread / kMostToneSpectra >= kWarp, "a warp has one shift");

struct TreeTile {
  int starts;
  int rows;    // of a group
  int stride;  // from row to row
};

// A warp to a row, so that neither loads nor banks are shared out badly.
template <typename Value>
__device__ __forceinline__ void fill_tile(float* tile, const TreeTile& shape, int width,
                                          Value value_at) {
  for (int row = threadIdx.x / kWarp; row < shape.rows; row += kBlock / kWarp) {
    for (int column = threadIdx.x % kWarp; column < width; column += kWarp) {
      tile[row * shape.stride + column] = value_at(row, column);
    }
  }
  __syncthreads();
}

// Returns the one of the two tiles that holds the sums, with a row for each shift.
__device__ __forceinline__ const float* sum_group(float* from, float* to, const TreeTile& shape,
                                                  int width) {
  for (int rows = 2; rows <= shape.rows; rows *= 2) {
    fill_tile(to, shape, width, [&](int row, int column) {
      const int shift = row & (rows - 1);
      const float* upper = from + (row - shift + shift / 2) * shape.stride;
      const float* lower = upper + rows / 2 * shape.stride;
      // No track reads the sums that would run off the tile.
      return upper[column] + lower[min(column + shift - shift / 2, width - 1)];
    });
    float* const summed = to;
    to = from;
    from = summed;
  }
  return from;
}

__global__ void __launch_bounds__(kBlock)
    sum_tracks(TonePass pass, TreeTile shape, const float* __restrict__ powers, int* highest) {
  __shared__ int paths[kMostToneSpectra];  // by shift: where its track is among the group's sums
  float* const tile = dynamic_shared<float>();
  const int shear = kLowestShear + static_cast<int>(blockIdx.y);
  const int rate = blockIdx.z;
  const int half_bins = 2 * pass.length();
  const int first_start = blockIdx.x * shape.starts;
  const int first_half_bin = pass.first_starts[rate] + first_start;
  const float* const waterfall = powers + rate * pass.spectra * half_bins;

  const int thread = threadIdx.x;
  const int start = thread % shape.starts;
  const int first_shift = thread / shape.starts;
  const int shift_step = kBlock / shape.starts;
  float sums[kMostTracksAThread] = {};

  for (int first_t = 0; first_t < pass.spectra; first_t += shape.rows) {
    // A track moves by one column a row at most.
    const int width = shape.starts + first_t + shape.rows;
    if (thread < pass.tree_rows) {
      const int shift_in_group = thread * shape.rows / pass.tree_rows;
      paths[thread] = shift_in_group * shape.stride + tree_path(pass.tree_rows, thread, first_t);
    }
    fill_tile(tile, shape, width, [&](int row, int column) {
      const int t = first_t + row;
      const int half_bin = (first_half_bin + column + shear * t) & (half_bins - 1);
      return t < pass.spectra ? waterfall[t * half_bins + half_bin] : 0.0F;
    });
    const float* group = sum_group(tile, tile + shape.rows * shape.stride, shape, width);
#pragma unroll
    for (int track = 0; track < kMostTracksAThread; ++track) {
      const int shift = first_shift + track * shift_step;
      if (shift < pass.tree_rows) sums[track] += group[paths[shift] + start];
    }
    __syncthreads();
  }

  float best = 0;
#pragma unroll
  for (const float sum : sums) best = fmaxf(best, sum);
  for (int distance = kCellWidth / 2; distance > 0; distance /= 2) {
    best = fmaxf(best, __shfl_xor_sync(~0U, best, distance));
  }
  const int cell = (first_start + start) / kCellWidth;
  if (start % kCellWidth == 0 && cell < pass.cells) {
    atomicMax(&highest[rate * pass.cells + cell], __float_as_int(best));
  }
}

}  // namespace

cudaError_t launch_sum_tracks(const TonePass& pass, const float* powers, float* highest) {
  TreeTile shape{};
  shape.starts = std::min(kBlock * kMostTracksAThread / pass.tree_rows, kBlock);
  shape.rows = std::min(pass.tree_rows, kMostGroupRows);
  shape.stride = shape.starts + pass.tree_rows;
  // At most 36 KB, which every card gives a block unasked.
  const std::size_t shared_bytes = 2 * sizeof(float) * shape.rows * shape.stride;
  const dim3 grid(divide_up(pass.cells * kCellWidth, shape.starts), kShears, pass.rates);
  return launch(sum_tracks, {grid, kBlock, shared_bytes, pass.stream}, pass, shape, powers,
                reinterpret_cast<int*>(highest));
}

}  // namespace starsieve::gpu
