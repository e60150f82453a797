// SIMD within a 32-bit word: two 16-bit lanes, or four of 8 bits.
#pragma once

#include <cstdint>
#include <limits>

#include "tests/emulator/device/integer_intrinsics.h"

namespace starsieve::emulator {

template <typename Lane, typename Operation>
unsigned by_lanes(unsigned a, unsigned b, Operation operation) {
  unsigned result = 0;
  for (unsigned shift = 0; shift < 32; shift += 8 * sizeof(Lane)) {
    const int value = operation(static_cast<Lane>(a >> shift), static_cast<Lane>(b >> shift));
    result |= unsigned{static_cast<std::make_unsigned_t<Lane>>(value)} << shift;
  }
  return result;
}

template <typename Lane>
int clamp_to(int value) {
  return min(max(value, std::numeric_limits<Lane>::min()), std::numeric_limits<Lane>::max());
}

template <typename Lane, typename Sum>
Sum dot_bytes(Sum a, Sum b, Sum sum) {
  for (int shift = 0; shift < 32; shift += 8) {
    sum += static_cast<Lane>(a >> shift) * static_cast<Lane>(b >> shift);
  }
  return sum;
}

}  // namespace starsieve::emulator

#define STARSIEVE_LANES(name, Type, expression)                           \
  inline unsigned name(unsigned x, unsigned y) {                          \
    using namespace starsieve::emulator;                                  \
    using Lane = Type;                                                    \
    return by_lanes<Lane>(x, y, [](int a, int b) { return expression; }); \
  }
#define STARSIEVE_UNSIGNED_LANES(name, expression)    \
  STARSIEVE_LANES(name##2, std::uint16_t, expression) \
  STARSIEVE_LANES(name##4, std::uint8_t, expression)
#define STARSIEVE_EITHER_LANES(name, expression)      \
  STARSIEVE_UNSIGNED_LANES(name##u, expression)       \
  STARSIEVE_LANES(name##s2, std::int16_t, expression) \
  STARSIEVE_LANES(name##s4, std::int8_t, expression)

STARSIEVE_UNSIGNED_LANES(__vadd, a + b)
STARSIEVE_UNSIGNED_LANES(__vsub, a - b)
STARSIEVE_UNSIGNED_LANES(__vaddus, clamp_to<Lane>(a + b))
STARSIEVE_UNSIGNED_LANES(__vsubus, clamp_to<Lane>(a - b))
STARSIEVE_LANES(__vaddss2, std::int16_t, clamp_to<Lane>(a + b))
STARSIEVE_LANES(__vaddss4, std::int8_t, clamp_to<Lane>(a + b))
STARSIEVE_LANES(__vsubss2, std::int16_t, clamp_to<Lane>(a - b))
STARSIEVE_LANES(__vsubss4, std::int8_t, clamp_to<Lane>(a - b))
STARSIEVE_UNSIGNED_LANES(__vavgu, (a + b + 1) >> 1)
STARSIEVE_UNSIGNED_LANES(__vhaddu, (a + b) >> 1)
STARSIEVE_UNSIGNED_LANES(__vcmpeq, a == b ? -1 : 0)
STARSIEVE_UNSIGNED_LANES(__vcmpne, a != b ? -1 : 0)
STARSIEVE_EITHER_LANES(__vmin, min(a, b))
STARSIEVE_EITHER_LANES(__vmax, max(a, b))
STARSIEVE_EITHER_LANES(__vabsdiff, max(a - b, b - a))
STARSIEVE_EITHER_LANES(__vcmpgt, a > b ? -1 : 0)
STARSIEVE_EITHER_LANES(__vcmpge, a >= b ? -1 : 0)
STARSIEVE_EITHER_LANES(__vcmplt, a < b ? -1 : 0)
STARSIEVE_EITHER_LANES(__vcmple, a <= b ? -1 : 0)

#undef STARSIEVE_EITHER_LANES
#undef STARSIEVE_UNSIGNED_LANES
#undef STARSIEVE_LANES

inline unsigned __vimax3_u16x2(unsigned a, unsigned b, unsigned c) {
  return __vmaxu2(__vmaxu2(a, b), c);
}
inline unsigned __viaddmax_u16x2(unsigned a, unsigned b, unsigned c) {
  return __vmaxu2(__vadd2(a, b), c);
}
inline int __dp4a(int a, int b, int sum) {
  return starsieve::emulator::dot_bytes<std::int8_t>(a, b, sum);
}
inline unsigned __dp4a(unsigned a, unsigned b, unsigned sum) {
  return starsieve::emulator::dot_bytes<std::uint8_t>(a, b, sum);
}
