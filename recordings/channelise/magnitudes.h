// The real and imaginary parts of samples as plain numbers.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <span>

#include "engine/base/workunit_header.h"

namespace starsieve {

inline std::span<const float> parts_of(std::span<const Sample> samples) {
  return {reinterpret_cast<const float*>(samples.data()), 2 * samples.size()};
}

// Magnitudes are in the order of their bits, and a maximum of integers is vectorised.
inline float largest_magnitude(std::span<const float> parts) {
  std::int32_t largest = 0;
  for (const float part : parts) {
    largest = std::max(largest, std::bit_cast<std::int32_t>(std::abs(part)));
  }
  return std::bit_cast<float>(largest);
}

}  // namespace starsieve
