// How evenly the power is spread over time, which the shortcuts' margins rely on.
#pragma once

#include <vector>

#include "engine/plan/search_input.h"

namespace starsieve::gpu {

// The mean power of each whole piece of `length` samples, in units of that of all the samples.
inline std::vector<double> piece_powers(const SearchInput& input, int length) {
  const SplitComplex& flat = input.flat;
  std::vector<double> powers(flat.size() / length);
  if (input.mean_power == 0) return powers;
  std::size_t n = 0;
  for (double& power : powers) {
    for (const std::size_t end = n + length; n < end; ++n) {
      power += flat.re[n] * flat.re[n] + flat.im[n] * flat.im[n];
    }
    power /= input.mean_power * length;
  }
  return powers;
}

}  // namespace starsieve::gpu
