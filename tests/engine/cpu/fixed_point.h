// 16-bit values for the kernels to work on.
#pragma once

#include <complex>

#include "engine/cpu/kernels/interpolate.h"
#include "engine/cpu/kernels/rung_survey.h"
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

inline std::complex<double> in_window(const BrightWindow& window, int half_bin) {
  return {1.0 * window.bins[2 * half_bin], 1.0 * window.bins[2 * half_bin + 1]};
}

inline int fixed_product(int a, int b) { return (a * b + 16384) >> 15; }

// |z|² / 32768, with each part's square rounded.
inline int rounded_power(const std::int16_t* real_part) {
  return fixed_product(real_part[0], real_part[0]) +
         fixed_product(real_part[kBlock], real_part[kBlock]);
}

inline int tap_of(const TapBytes& taps, int j) { return taps[j & 2] >> j % 2 * 8 & 255; }

}  // namespace starsieve::cpu
