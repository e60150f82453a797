#include "engine/base/gamma.h"

#include <cmath>
#include <numbers>

namespace starsieve {
namespace {

constexpr int kMostTerms = 100'000;  // either expansion takes a few times sqrt(a)

// Stirling's series. std::lgamma writes a global, and differs between libraries.
double log_gamma(double a) {
  double product = 1;
  for (; a < 16; a += 1) product *= a;
  const double s = 1 / (a * a);
  const double tail = 1.0 / 12 - s * (1.0 / 360 - s * (1.0 / 1260 - s * (1.0 / 1680 - s / 1188)));
  return (a - 0.5) * std::log(a) - a + 0.5 * std::log(2 * std::numbers::pi) + tail / a -
         std::log(product);
}

double lower_series(double a, double x) {
  double term = 1 / a;
  double sum = term;
  for (int n = 1; n < kMostTerms && term > sum * 1e-17; ++n) {
    term *= x / (a + n);
    sum += term;
  }
  return sum;
}

// Legendre's continued fraction, summed as the differences of its convergents.
double upper_fraction(double a, double x) {
  double denominator = x + 1 - a;
  double ratio = 1 / denominator;
  double change = ratio;
  double sum = change;
  for (int n = 1; n < kMostTerms && std::abs(change) > sum * 1e-17; ++n) {
    const double numerator = n * (a - n);
    denominator += 2;
    const double next_ratio = 1 / (denominator + numerator * ratio);
    change *= -numerator * ratio * next_ratio;
    ratio = next_ratio;
    sum += change;
  }
  return sum;
}

}  // namespace

double log_gamma_q(double a, double x) {
  if (x <= 0) return 0;
  const double log_scale = a * std::log(x) - x - log_gamma(a);
  if (x < a + 1) return std::log1p(-std::exp(log_scale) * lower_series(a, x));
  return log_scale + std::log(upper_fraction(a, x));
}

double log_gamma_q_slope(double a, double x, double log_q) {
  return -std::exp((a - 1) * std::log(x) - x - log_gamma(a) - log_q);
}

}  // namespace starsieve
