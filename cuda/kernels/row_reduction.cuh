// The sum and the highest value of each spectrum, in one launch at any length.
//
//   spectrum   |       piece 0       |       piece 1       |      a team of lanes to a piece
//   item       | 0 1 2 3 0 1 2 3 ... | 0 1 2 3 0 1 2 3 ... |      the lane that reads it
//
// A team lies within a warp. Where a spectrum has several, they meet in global memory, and the
// last to arrive carries the totals on.
#pragma once

#include "cuda/kernels/nominate.cuh"

namespace starsieve::gpu {

struct RowSplit {
  int rows;
  int log2_lanes;
  int log2_pieces;
  int items_per_lane;

  constexpr int threads() const { return rows << (log2_lanes + log2_pieces); }
};

// `items`, a power of two, is the number of loads that a spectrum takes.
inline RowSplit split_rows(const Pass& pass, int items) {
  constexpr int kItemsPerLane = 32;
  const int fewest_threads = pass.length() >= kLongLength ? 1 << 17 : 0;
  RowSplit split = {pass.steps * pass.spectra, 0, 0, items};
  while (split.items_per_lane > kItemsPerLane ||
         (split.items_per_lane > 2 && split.threads() < fewest_threads)) {
    split.items_per_lane /= 2;
    ++((1 << split.log2_lanes) < kWarp ? split.log2_lanes : split.log2_pieces);
  }
  return split;
}

// The items of one thread: first, first + stride, and so on below end.
struct RowShare {
  int row;
  int first;
  int stride;
  int end;
};

__device__ inline RowShare share_of_thread(const RowSplit& split) {
  const int lanes = 1 << split.log2_lanes;
  const int team = thread_in_grid() >> split.log2_lanes;
  const int row = team >> split.log2_pieces;
  const int piece_items = lanes * split.items_per_lane;
  const int start = (team & ((1 << split.log2_pieces) - 1)) * piece_items;
  const int lane = threadIdx.x & (lanes - 1);
  return {row, start + lane, lanes, row < split.rows ? start + piece_items : 0};
}

struct RowTotals {
  float sum = 0;
  float highest = 0;
};

// Of a thread's share of a spectrum that starts at items[base]. An item is two complex values.
// take(item, powers) gets their powers, and gives the higher of those that count as a peak.
template <typename Take>
__device__ inline RowTotals total_powers(const RowShare& share, const float4* __restrict__ items,
                                         int base, Take take) {
  RowTotals totals;
#pragma unroll 4
  for (int item = share.first; item < share.end; item += share.stride) {
    const float4 two = items[base + item];
    const float2 powers = {two.x * two.x + two.y * two.y, two.z * two.z + two.w * two.w};
    totals.sum += powers.x + powers.y;
    totals.highest = fmaxf(totals.highest, take(item, powers));
  }
  return totals;
}

// Every thread of the grid calls this. It is true in one for each row, which then has its totals.
__device__ inline bool reduce_row(const RowSplit& split, int row, RowMeeting* meetings,
                                  RowTotals& totals) {
  const int lanes = 1 << split.log2_lanes;
  for (int distance = lanes / 2; distance > 0; distance /= 2) {
    totals.sum += __shfl_xor_sync(~0U, totals.sum, distance);
    totals.highest = fmaxf(totals.highest, __shfl_xor_sync(~0U, totals.highest, distance));
  }
  if ((threadIdx.x & (lanes - 1)) != 0 || row >= split.rows) return false;
  if (split.log2_pieces == 0) return true;

  RowMeeting& meeting = meetings[row];
  atomicAdd(&meeting.sum, totals.sum);
  atomicMax(&meeting.highest, __float_as_int(totals.highest));
  __threadfence();
  if (atomicAdd(&meeting.arrived, 1U) + 1 < 1U << split.log2_pieces) return false;
  __threadfence();
  totals = {atomicExch(&meeting.sum, 0.0F), __int_as_float(atomicExch(&meeting.highest, 0))};
  atomicExch(&meeting.arrived, 0U);
  return true;
}

}  // namespace starsieve::gpu
