// The check of a transform: a spectrum has to hold the power of its samples.
#pragma once

#include "cuda/kernels/nominate.cuh"

namespace starsieve::gpu {

// Below this mean power, the squares of an autocorrelation come near to underflow.
inline constexpr float kFaintSpectrum = 1e-12F;

// False for NaN.
__device__ inline bool agrees(float measured, float expected) {
  return fabsf(measured - expected) <= kFloatMargin * expected;
}

}  // namespace starsieve::gpu
