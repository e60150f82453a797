#include "engine/plan/shortcuts/rate_taps.h"

#include <gtest/gtest.h>

#include <complex>
#include <numbers>

namespace starsieve {
namespace {

// Each pair of samples adds a wave to an autocorrelation, as a function of the rate. These cover
// the band at the longest lag, in radians a rung.
std::vector<double> waves_of_the_band() {
  std::vector<double> waves;
  for (int i = -200; i <= 200; ++i) waves.push_back(std::numbers::pi / kRateOversampling * i / 200);
  return waves;
}

std::complex<double> interpolated_wave(const std::array<float, kRateTaps>& taps, double wave) {
  std::complex<double> sum = 0;
  for (int j = 0; j < kRateTaps; ++j) {
    const int rung = j - (kRateTaps / 2 - 1);
    sum += std::polar(1.0, wave * rung) * static_cast<double>(taps[j]);
  }
  return sum;
}

// A signal may lie in any one pair, whereas noise is spread over all.
TEST(RateTaps, AreAsCloseAsTheyClaim) {
  const std::vector<double> waves = waves_of_the_band();
  double signal_error = 0;
  double noise_error = 0;
  for (int i = 0; i <= 16; ++i) {
    const std::array<float, kRateTaps> taps = RateTaps().at(i / 16.0);
    double squares = 0;
    for (const double wave : waves) {
      const double error = std::abs(interpolated_wave(taps, wave) - std::polar(1.0, wave * i / 16));
      signal_error = std::max(signal_error, error);
      squares += error * error / static_cast<double>(waves.size());
    }
    noise_error = std::max(noise_error, std::sqrt(squares));
  }
  RecordProperty("signal_error", std::to_string(signal_error));
  RecordProperty("noise_error", std::to_string(noise_error));
  EXPECT_LE(signal_error, kRateSignalError);
  EXPECT_LE(noise_error, kRateNoiseError);
}

TEST(RateTaps, LeaveAPeakItsShareAQuarterOfASpacingAway) {
  EXPECT_LE(kQuarterSpacingShare, std::cos(waves_of_the_band().back() / 4));
}

TEST(RateTaps, LeaveASlowLagAsMuchHalfASpacingAway) {
  const auto bandwidth = [](double lag) { return lag * (1 - lag); };
  EXPECT_LE(bandwidth(kSlowLagShare / 4), bandwidth(0.25) / 2);
}

}  // namespace
}  // namespace starsieve
