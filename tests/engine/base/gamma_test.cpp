#include "engine/base/gamma.h"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

namespace starsieve {
namespace {

// For whole a, Q is a Poisson sum. It is taken from its last term down, so that nothing underflows.
double log_poisson_sum(int a, double x) {
  long double sum = 0;
  long double term = 1;
  for (int k = a - 1; k >= 0; term *= k-- / static_cast<long double>(x)) sum += term;
  return static_cast<double>((a - 1) * logl(x) - x - lgammal(a) + logl(sum));
}

TEST(Gamma, IsAPoissonSumForWholeOrders) {
  for (const int a : {1, 2, 3, 15, 16, 31, 640, 16384}) {
    for (const double x : {0.9 * a, a + 0.999, a + 1.0, a + 9 * std::sqrt(a), 1e5}) {
      // The terms that cancel are this large.
      const double tolerance = 1e-14 * (10 + x + a * std::abs(std::log(x)));
      EXPECT_NEAR(log_gamma_q(a, x), log_poisson_sum(a, x), tolerance) << a << ", " << x;
    }
  }
}

TEST(Gamma, IsAnErrorFunctionForHalfOrders) {
  for (const double x : {0.1, 1.5, 2.5, 40.0, 600.0}) {
    const double half = std::erfc(std::sqrt(x));
    const double step = 2 * std::sqrt(x / std::numbers::pi) * std::exp(-x);
    EXPECT_NEAR(log_gamma_q(0.5, x), std::log(half), 1e-12) << x;
    EXPECT_NEAR(log_gamma_q(1.5, x), std::log(half + step), 1e-12) << x;
  }
}

TEST(Gamma, IsCertainAtZero) { EXPECT_EQ(log_gamma_q(3, 0), 0); }

TEST(Gamma, HasTheSlopeOfItsValues) {
  for (const double a : {3.0, 31.5, 2560.0}) {
    const double x = a + 5 * std::sqrt(a);
    EXPECT_NEAR(log_gamma_q_slope(a, x, log_gamma_q(a, x)),
                (log_gamma_q(a, x + 1e-3) - log_gamma_q(a, x - 1e-3)) / 2e-3, 1e-7);
  }
}

}  // namespace
}  // namespace starsieve
