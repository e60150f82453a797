#include <gtest/gtest.h>

#include <map>
#include <numbers>

#include "tests/engine/judge/rows.h"
#include "tests/engine/small_header.h"

namespace starsieve {
namespace {

struct Autocorrs : testing::Test {
  static constexpr int kLength = 256;

  Autocorrs() {
    header.analysis.autocorr_fftlen = kLength;
    header.analysis.autocorr_thresh = 1;
    header.analysis.autocorr_per_spectrum = 5;
  }

  // A ripple of depth a makes a term of a·N/2, beside a first term of N.
  std::vector<int> delays_reported(const std::map<int, double>& ripples) const {
    std::vector<double> spectrum(kLength, 1);
    double mean = kLength;
    for (const auto& [m, depth] : ripples) {
      for (int k = 0; k < kLength; ++k) {
        spectrum[k] += depth * std::cos(std::numbers::pi * (k + 0.5) * m / kLength);
      }
      if (m < kLength / 2) mean += depth * depth * kLength / 4;
    }
    FirstStep step(header);
    find_autocorrs(step.findings, 1, spectrum, Fft(kLength));
    std::vector<int> delays;
    for (const Signal& signal : step.reported()) {
      delays.push_back(static_cast<int>(std::lround(signal.delay * header.sample_rate)));
      EXPECT_FLOAT_EQ(signal.peak_power,
                      std::pow(ripples.at(delays.back()) * kLength / 2, 2) / mean);
      EXPECT_NEAR(step.position_of(signal), 1.5, 1e-3);
    }
    return delays;
  }

  WorkunitHeader header = small_header(synth::Motion::drifting, 4096, kLength);
};

TEST_F(Autocorrs, AreRipplesAtEveryDelayBelowHalfTheLength) {
  for (int m = 1; m < kLength / 2; ++m) ASSERT_EQ(delays_reported({{m, 0.5}}), std::vector{m});
  EXPECT_TRUE(delays_reported({{kLength / 2, 0.5}}).empty());
}

TEST_F(Autocorrs, ComeHighestFirstWhateverTheirSign) {
  EXPECT_EQ(delays_reported({{3, 0.2}, {64, -0.4}, {127, 0.3}, {9, 0.05}}),
            (std::vector{64, 127, 3}));
}

TEST_F(Autocorrs, BelowTheLeastDelayCountOnlyTowardTheMean) {
  header.analysis.autocorr_min_delay_bins = 10;
  EXPECT_EQ(delays_reported({{9, 0.6}, {10, 0.3}}), std::vector{10});
  header.analysis.autocorr_min_delay_bins = kLength / 2;
  EXPECT_FALSE(SearchPlan(header).of_length(kLength).autocorrs);
}

}  // namespace
}  // namespace starsieve
