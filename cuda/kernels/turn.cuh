// The turn that a chirp gives a sample.
#pragma once

#include "cuda/kernels/nominate.cuh"

namespace starsieve::gpu {

// The product wraps round at one turn, so the phase is exact however many turns it has made.
__device__ inline float2 turn(float re, float im, std::uint64_t chirp, std::uint64_t n_squared) {
  const auto turns = static_cast<std::int32_t>((chirp * n_squared) >> 32);
  float sine = 0;
  float cosine = 0;
  __sincosf(static_cast<float>(turns) * (kPi * 0x1p-31F), &sine, &cosine);
  return {re * cosine - im * sine, re * sine + im * cosine};
}

}  // namespace starsieve::gpu
