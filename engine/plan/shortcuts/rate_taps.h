// Taps that interpolate a linear autocorrelation between coarse chirp rates.
//
// At lag l, a change of rate is a Doppler shift across the N - l samples that overlap. As a
// function of the rate, the autocorrelation is therefore band-limited, most widely at the longest
// lag searched, N/4. Coarse rates 2/N² turns per sample squared apart sample that a third more
// often than it needs.
#pragma once

#include <array>
#include <vector>

namespace starsieve {

inline constexpr int kRateTaps = 8;
inline constexpr double kRateOversampling = 4.0 / 3;

// Interpolation is off by at most this share of a signal, and by this share of the noise (rms).
inline constexpr double kRateSignalError = 0.055;
inline constexpr double kRateNoiseError = 0.015;

// A peak keeps this share of its height a quarter of a coarse spacing away: cos(3π/16).
inline constexpr double kQuarterSpacingShare = 0.83;

// This share of the lags, the shortest, has at most half the widest bandwidth. Their peaks keep as
// much of their height at the nearest coarse rate.
inline constexpr double kSlowLagShare = 0.418;

class RateTaps {
 public:
  RateTaps();
  // For a rate `fraction` of the way from the fourth of eight coarse rates to the fifth.
  std::array<float, kRateTaps> at(double fraction) const;

 private:
  std::vector<double> inverse_;
};

}  // namespace starsieve
