// exp(2πi · turns) by plain arithmetic, so that every host gets the same bits and loops vectorise.
#pragma once

#include <cmath>
#include <numbers>

namespace starsieve {

struct Phasor {
  double re;
  double im;
};

// For |x| < 2^51: the sum has no room for a fraction.
inline double nearest_integer(double x) { return (x + 0x1.8p52) - 0x1.8p52; }

// Within 3e-16, and exact at quarter turns.
inline Phasor phasor(double turns) {
  const double fraction = turns - nearest_integer(turns);
  const double quarters = nearest_integer(4 * fraction);
  const double x = 2 * std::numbers::pi * (fraction - 0.25 * quarters);
  double cos = 1;
  double sin = 1;
#pragma GCC unroll 8
  for (int n = 16; n > 0; n -= 2) {
    cos = 1 - cos * (x * x * (1.0 / (n * (n - 1))));
    sin = 1 - sin * (x * x * (1.0 / (n * (n + 1))));
  }
  sin *= x;
  const double turn_re = 1 - std::abs(quarters);
  const double turn_im = quarters * (2 - std::abs(quarters));
  return {cos * turn_re - sin * turn_im, cos * turn_im + sin * turn_re};
}

}  // namespace starsieve
