#include "engine/plan/shortcuts/rate_taps.h"

#include <cmath>
#include <numbers>

#include "engine/plan/shortcuts/inverse.h"

namespace starsieve {
namespace {

// Of the autocorrelations at two rates, this many coarse spacings apart.
double likeness(double spacings) {
  const double x = std::numbers::pi * spacings / kRateOversampling;
  return x == 0 ? 1 : std::sin(x) / x;
}

}  // namespace

RateTaps::RateTaps() {
  std::vector<double> gram;
  for (int j = 0; j < kRateTaps; ++j) {
    for (int k = 0; k < kRateTaps; ++k) gram.push_back(likeness(j - k));
  }
  inverse_ = inverse_of(gram, kRateTaps);
}

std::array<float, kRateTaps> RateTaps::at(double fraction) const {
  std::array<double, kRateTaps> sums{};
  for (int k = 0; k < kRateTaps; ++k) {
    const double wanted = likeness(kRateTaps / 2.0 - 1 + fraction - k);
    for (int j = 0; j < kRateTaps; ++j) sums[j] += inverse_[j * kRateTaps + k] * wanted;
  }
  std::array<float, kRateTaps> taps{};
  for (int j = 0; j < kRateTaps; ++j) taps[j] = static_cast<float>(sums[j]);
  return taps;
}

}  // namespace starsieve
