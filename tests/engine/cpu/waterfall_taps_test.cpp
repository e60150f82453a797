#include "engine/cpu/waterfall_taps.h"

#include <gtest/gtest.h>

#include <numbers>

#include "engine/cpu/half_bin_spectrum.h"
#include "tests/engine/cpu/fixed_point.h"

namespace starsieve::cpu {
namespace {

// What taps multiply the samples by, over what they should: at x = -1 … 1.
class Window {
 public:
  template <typename Ratio>
  explicit Window(Ratio ratio) {
    for (int n = 0; n < kPoints; ++n) {
      const std::complex<double> value = ratio(n, 2.0 * n / kPoints - 1);
      mean_ += value / (1.0 * kPoints);
      gain_ += std::norm(value) / kPoints;
    }
  }

  static constexpr int kPoints = 256;  // the shortest length, whose ends weigh the most

  double gain() const { return gain_; }
  // Its phase does not matter.
  double error() const { return std::sqrt(std::abs(gain_ - 2 * std::abs(mean_) + 1)); }

 private:
  std::complex<double> mean_;
  double gain_ = 0;
};

constexpr double kHalfBinPhase = std::numbers::pi / 2;

Window bent_by(const std::array<std::complex<double>, 3>& taps, double radians) {
  return Window([&](int, double x) {
    return (taps[0] + 2 * std::cos(kHalfBinPhase * x) * taps[1] +
            2 * std::cos(2 * kHalfBinPhase * x) * taps[2]) *
           std::polar(1.0, -radians * x * x);
  });
}

// With the middle one 1.
std::array<std::complex<double>, 3> taps_of(const BendFactors& factors) {
  return {1,
          {factors.re[0] / 32768.0, factors.im[0] / 32768.0},
          {factors.re[1] / 32768.0, factors.im[1] / 32768.0}};
}

TEST(WaterfallTaps, FitEachBendAsCloselyAsTheyClaim) {
  const WaterfallTaps taps;
  const double byte = WaterfallTaps::kByteUnit * std::sqrt(CentredRows::kPowerOfOne / kPowerUnit);
  for (const WaterfallTaps::Bend& bend : taps.bends()) {
    std::array rounded = taps_of(bend.factors);
    for (std::complex<double>& tap : rounded) tap *= bend.factors.to_byte / 32768.0 / byte;
    EXPECT_LE(bent_by(rounded, bend.radians).error(), bend.misfit) << bend.radians;
    EXPECT_LE(bent_by({bend.exact[0], bend.exact[1], bend.exact[2]}, bend.radians).error(),
              bend.misfit)
        << bend.radians;
  }
  EXPECT_LT(taps.nearest(1).misfit, 0.005);
  EXPECT_LT(taps.nearest(-WaterfallTaps::kMostBend).misfit, 0.016);
  EXPECT_EQ(&taps.nearest(9), &taps.bends().back());
}

// A sum that wrapped round 16 bits and came back into a byte's range would go unnoticed.
TEST(WaterfallTaps, CannotBendAValueRoundIntoAByte) {
  const double largest = std::sqrt(HalfBinSpectrum::kHighestPeak / CentredRows::kPowerOfOne);
  EXPECT_LT(2 * largest, 32767);
  const WaterfallTaps taps;
  for (const WaterfallTaps::Bend& bend : taps.bends()) {
    const std::array factors = taps_of(bend.factors);
    EXPECT_LT(largest * (1 + 2 * std::abs(factors[1]) + 2 * std::abs(factors[2])),
              65536 - 128 * 32768.0 / bend.factors.to_byte);
  }
}

TEST(WaterfallTaps, KeepTheirGainAndStayWithinTheirLimitsAtEveryFraction) {
  const WaterfallTaps taps;
  const std::vector<float> taper = taper_of(kFractionTaps, Window::kPoints);
  const double unit = std::sqrt(32768.0 * kPowerUnit) / WaterfallTaps::kByteUnit;
  // What is left of kFractionTaps.error beside that of the transform.
  const double most_misfit = std::sqrt(std::pow(kFractionTaps.error, 2) - std::pow(0.0012, 2));
  for (int fraction = 0; fraction < kFractionTaps.fractions(); ++fraction) {
    SCOPED_TRACE(fraction);
    const auto shifted_by = [&](const std::array<float, 4>& real, double off) {
      const double target = kFractionTaps.target(fraction) + off / kFractionTaps.fractions();
      return Window([&](int n, double x) {
        std::complex<double> sum;
        for (int j = 0; j < 4; ++j)
          sum += std::polar<double>(real[j] * taper[n], kHalfBinPhase * (j - target) * x);
        return sum;
      });
    };
    std::array<float, 4> rounded{};
    double squares = 0;
    int sum = 0;
    for (int j = 0; j < 4; ++j) {
      rounded[j] = static_cast<float>(tap_of(taps.bytes()[fraction], j) / unit);
      squares += rounded[j] * rounded[j];
      sum += tap_of(taps.bytes()[fraction], j);
    }
    for (const double off : {-0.5, 0.5}) {
      EXPECT_LE(shifted_by(taps.exact()[fraction], off).error(), most_misfit);
      EXPECT_LE(shifted_by(rounded, off).error(),
                std::hypot(most_misfit, WaterfallTaps::kRoundingError));
    }
    EXPECT_NEAR(shifted_by(rounded, 0).gain(), 1, 1.1e-3);
    EXPECT_LE(std::sqrt(squares), WaterfallTaps::kMostNoiseGain);
    EXPECT_LE(128 * sum, 32767);
  }
}

}  // namespace
}  // namespace starsieve::cpu
