// 16-bit values for the kernels to work on.
#pragma once

#include <complex>

#include "engine/cpu/kernels/layout.h"
#include "engine/synth/noise.h"

namespace starsieve::cpu {

inline Buffer<std::int16_t> random_parts(std::size_t count, double most, std::uint64_t seed = 1) {
  synth::Random random(seed);
  Buffer<std::int16_t> parts(count);
  for (std::int16_t& part : parts) part = static_cast<std::int16_t>(random.uniform(-most, most));
  return parts;
}

inline std::complex<double> in_block(const std::int16_t* real_part) {
  return {static_cast<double>(real_part[0]), static_cast<double>(real_part[kBlock])};
}

// |z|² / 32768, with each part's square rounded.
inline int rounded_power(const std::int16_t* real_part) {
  const auto square = [](int part) { return (part * part + 16384) / 32768; };
  return square(real_part[0]) + square(real_part[kBlock]);
}

}  // namespace starsieve::cpu
