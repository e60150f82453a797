// Takes a chirp out of the samples.
#pragma once

#include <cstdint>

#include "engine/cpu/kernels/layout.h"

namespace starsieve::cpu {

// Sample i is turned by quadratic · (origin + i)² + linear · i, in units of 2^-64 turns. Integers
// wrap round exactly, where a float would have lost the fraction of a million turns.
struct Chirped {
  const float* re = nullptr;
  const float* im = nullptr;
  std::int64_t origin = 0;
  std::uint64_t quadratic = 0;
  std::uint64_t linear = 0;
};

void dechirp(const Chirped& samples, Columns layout, float* out);

// Multiplies by `gain` and by `taper` (if not null) too, and returns the energy before rounding.
double dechirp(const Chirped& samples, Columns layout, float gain, const float* taper,
               std::int16_t* out);

// power[t] = |the sum of the t-th run of `length` samples|²: the series of one bin. `length` is a
// multiple of kBlock.
void dechirp_and_sum(const Chirped& samples, int length, int runs, float* power);

}  // namespace starsieve::cpu
