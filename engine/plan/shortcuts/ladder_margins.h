// The bounds and margins of a ladder of rates, for any back end. docs/margins.md derives them.
#pragma once

#include <cmath>

#include "engine/base/host_device.h"
#include "engine/plan/margins.h"
#include "engine/plan/shortcuts/rate_taps.h"
#include "engine/plan/shortcuts/shift_taps.h"

namespace starsieve {

// The bins that one set of taps spans. In a window's energy, the two at its ends count a quarter.
inline constexpr int kWindowBins = kSpikeTaps.count / 2;
inline constexpr float kEndWeight = 0.25F;

// The most by which the taps can multiply a window's weighted energy (Cauchy-Schwarz).
inline float window_gain(std::span<const std::complex<float>> taps) {
  float gain = 0;
  for (int j = 0; j < kSpikeTaps.count; ++j) {
    const float square = taps[j].real() * taps[j].real() + taps[j].imag() * taps[j].imag();
    gain += j < 2 || j >= kSpikeTaps.count - 2 ? square / kEndWeight : square;
  }
  return gain;
}

// Bins cross the band's edge between rungs. This share of the squared ripple of one that is
// `distance` from the edge, and at most two rungs away, counts as error.
constexpr float edge_weight(int distance, int bins_a_rung) {
  return distance <= bins_a_rung ? 0.5F : 0.1F;
}

// Toward the mean of the lags, one counts with no more than this many times its share, as a strong
// one may be gone at the next rate.
constexpr float most_lag_share() { return margin("lag-cap", 6.F, 250.F); }

// Nor does the ripple of a bin above this many means count. It may be a tone, which the next rate
// can spread or put between bins.
constexpr float highest_calm_power() { return margin("lag-tones", 12.F, 1000.F); }

// Of the squared cosine transform. Its first term is the spectrum's total, and the sum of the
// others is known only on average.
template <typename Real>
STARSIEVE_HOST_DEVICE Real least_lag_mean(Real first_term, Real others, int length) {
  const auto terms = static_cast<Real>(length);
  const Real doubt = kSigmas * std::sqrt(4 / terms) + static_cast<Real>(kRateSignalError);
  return (first_term * first_term + (1 - margin("lag-mean", doubt)) * others) / terms;
}

// Goes between an interpolated term of the cosine transform and the judge's peak_power.
template <typename Real>
class LagMargin {
 public:
  // Loudness gives `unevenness`.
  STARSIEVE_HOST_DEVICE LagMargin(Real least_mean, Real edge_error, Real unevenness)
      : mean_(least_mean) {
    constexpr auto kNoiseShare = static_cast<Real>(kRateNoiseError * kRateNoiseError / 2);
    noise_ = kSigmas * std::sqrt(margin("lag-noise", kNoiseShare * unevenness * mean_) +
                                 margin("lag-edge", edge_error * edge_error));
  }

  // May be negative.
  STARSIEVE_HOST_DEVICE Real least_term(Real peak_power) const {
    return std::sqrt(peak_power * mean_) * kept() - noise_;
  }
  STARSIEVE_HOST_DEVICE Real ceiling(Real term) const {
    const Real most = (term + noise_) / kept();
    return most * most / mean_;
  }

 private:
  static constexpr Real kept() {
    return 1 - margin("lag-signal", static_cast<Real>(kRateSignalError));
  }

  Real mean_;
  Real noise_;
};

// A lag errs by a share of its highest value, even at the rates where it is low. LagMargin covers
// one that peaks at `least_term`. These two are for one that goes `excess` higher at a rung nearby.

// What is added to an interpolated term.
template <typename Real>
constexpr Real lag_blur(Real excess) {
  return margin("lag-beside-peak", static_cast<Real>(kRateSignalError) * excess);
}

// What a lag that matters reaches at a rung, or halfway between two.
template <typename Real>
constexpr Real lag_gate(Real least_term, Real excess) {
  constexpr auto kLost = static_cast<Real>(1 - kQuarterSpacingShare);
  return least_term - lag_blur(excess) - margin("lag-gate", kLost * least_term) -
         margin("lag-gate-beside-peak", kLost * excess);
}

}  // namespace starsieve
