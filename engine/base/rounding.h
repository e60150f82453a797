// The roundings that the search's rules name, and angles as integers.
#pragma once

#include <cmath>
#include <cstdint>

namespace starsieve {

inline double round_half_up(double x) { return std::floor(x + 0.5); }

// To single precision, through memory: g++ 12 drops a plain cast there and back when it vectorises
// two of them.
inline float to_single(double x) {
  const volatile auto rounded = static_cast<float>(x);
  return rounded;
}
inline double f32(double x) { return to_single(x); }

// The fractional part of `turns` in units of 2^-64, so that whole turns drop out of products.
inline std::uint64_t fixed_turns(double turns) {
  const auto size = static_cast<std::uint64_t>(std::ldexp(std::fmod(std::abs(turns), 1.0), 64));
  return turns < 0 ? 0 - size : size;
}

}  // namespace starsieve
