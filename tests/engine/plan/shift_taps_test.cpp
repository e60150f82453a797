#include "engine/plan/shortcuts/shift_taps.h"

#include <gtest/gtest.h>

#include <numbers>

#include "engine/synth/noise.h"

namespace starsieve {
namespace {

// Taps and a change of rate each multiply a spectrum's samples by a function. In white noise, the
// error is the rms difference between the two, once they agree in phase.
double worst_window_error(const TapSet& set) {
  constexpr int kLength = 256;
  const ShiftTaps table(set);
  const std::vector<float> taper = taper_of(set, kLength);
  synth::Random random(1);
  double worst = 0;
  for (int trial = 0; trial < 200; ++trial) {
    const double bend = set.most_bend * (trial % 2 == 0 ? random.uniform(-1, 1) : trial % 4 - 2);
    const auto quadratic = static_cast<std::uint64_t>(
        std::llround(0x1p64 * bend / (std::numbers::pi / 2 * kLength * kLength)));
    const int t = static_cast<int>(random.below(5000));
    const TapPlace place = place_taps(set, shift_of(quadratic, kLength, t), kLength);
    const auto taps = table.at(table.first_entry(bend_of(quadratic, kLength)) + place.fraction);
    std::complex<double> likeness = 0;
    double energy = 0;
    for (int n = 0; n < kLength; ++n) {
      const std::complex<double> half_bin = std::polar(1.0, std::numbers::pi * n / kLength);
      std::complex<double> window = 0;
      for (int j = set.count - 1; j >= 0; --j) {
        window = window * half_bin + std::complex<double>(taps[j]);
      }
      window *= std::polar<double>(taper[n], std::arg(half_bin) * place.first_half_bin);
      const std::uint64_t sample = t * kLength + n;
      const double turns = 0x1p-64 * static_cast<double>(quadratic * sample * sample);
      likeness += window * std::polar(1.0, -2 * std::numbers::pi * turns);
      energy += std::norm(window) + 1;
    }
    worst = std::max(worst, std::sqrt((energy - 2 * std::abs(likeness)) / kLength));
  }
  testing::Test::RecordProperty("worst_error", std::to_string(worst));
  return worst;
}

TEST(ShiftTaps, ForWaterfallsAreAsCloseAsTheyClaim) {
  EXPECT_LE(worst_window_error(kWaterfallTaps), kWaterfallTaps.error);
}

TEST(ShiftTaps, ForSpikesAreAsCloseAsTheyClaim) {
  EXPECT_LE(worst_window_error(kSpikeTaps), kSpikeTaps.error);
}

TEST(ShiftTaps, RefuseABendBeyondTheirTable) {
  EXPECT_THROW(ShiftTaps(kSpikeTaps).first_entry(-1.1 * kSpikeTaps.most_bend), std::logic_error);
}

}  // namespace
}  // namespace starsieve
