#include "engine/plan/shortcuts/ladder_margins.h"

#include <gtest/gtest.h>

namespace starsieve {
namespace {

// Cauchy-Schwarz is an equality for the window that is the taps' conjugate over the weights.
TEST(LadderMargins, WindowGainIsThatOfTheWindowWhichSuitsTheTapsBest) {
  const ShiftTaps table(kSpikeTaps);
  for (int entry = 0; entry < table.entries(); entry += 97) {
    const auto taps = table.at(entry);
    std::complex<float> sum = 0;
    float energy = 0;
    for (int j = 0; j < kSpikeTaps.count; ++j) {
      const float weight = j / 2 == 0 || j / 2 == kWindowBins - 1 ? kEndWeight : 1;
      const std::complex<float> bin = std::conj(taps[j]) / weight;
      sum += taps[j] * bin;
      energy += weight * std::norm(bin);
    }
    EXPECT_NEAR(window_gain(taps), std::norm(sum) / energy, 1e-5);
  }
}

TEST(LadderMargins, CeilingUndoesLeastTerm) {
  const LagMargin<double> margin(400, 0.5, 1);
  for (const double peak_power : {0.0, 6.0, 17.8}) {
    EXPECT_LT(margin.least_term(peak_power), std::sqrt(400 * peak_power));
    EXPECT_NEAR(margin.ceiling(margin.least_term(peak_power)), peak_power, 1e-12);
  }
}

}  // namespace
}  // namespace starsieve
