// Totals over the lanes of a warp. Every lane calls these, and every lane gets the answer.
#pragma once

#include "cuda/kernels/nominate.cuh"

namespace starsieve::gpu {

inline constexpr unsigned kAllLanes = ~0U;

__device__ inline int lane_in_warp() { return static_cast<int>(threadIdx.x % kWarp); }

__device__ inline float warp_sum(float value) {
  for (int distance = kWarp / 2; distance > 0; distance /= 2) {
    value += __shfl_xor_sync(kAllLanes, value, distance);
  }
  return value;
}

__device__ inline float warp_max(float value) {
  for (int distance = kWarp / 2; distance > 0; distance /= 2) {
    value = fmaxf(value, __shfl_xor_sync(kAllLanes, value, distance));
  }
  return value;
}

}  // namespace starsieve::gpu
