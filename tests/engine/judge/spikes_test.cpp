#include <gtest/gtest.h>

#include <map>

#include "tests/engine/judge/rows.h"
#include "tests/engine/small_header.h"

namespace starsieve {
namespace {

struct Spikes : testing::Test {
  Spikes() {
    header.analysis.spike_thresh = 4;
    header.analysis.spikes_per_spectrum = 3;
  }

  // The bins reported in a spectrum whose bin 0 brings the mean to 1.
  std::vector<int> bins_reported(const std::map<int, double>& powers) {
    std::vector<double> spectrum(64);
    spectrum[0] = 64;
    for (const auto& [bin, power] : powers) spectrum[0] -= spectrum[bin] = power;
    FirstStep step(header);
    measure = find_spikes(step.findings, 2, spectrum);
    detections = step.findings.detections;
    std::vector<int> bins;
    for (const Signal& spike : step.reported()) {
      EXPECT_NEAR(step.position_of(spike), 2.5, 1e-3);
      bins.push_back(
          static_cast<int>(std::lround((spike.freq - header.base) / header.sample_rate * 64)));
      EXPECT_EQ(spike.peak_power, powers.at(bins.back()));
    }
    return bins;
  }

  WorkunitHeader header = small_header(synth::Motion::drifting, 4096, 64);
  double measure = 0;
  std::vector<Detection> detections;
};

TEST_F(Spikes, AreTheFewHighestButNeverBinZero) {
  EXPECT_EQ(bins_reported({{1, 5}, {9, 7}, {20, 8}, {30, 6}}), (std::vector{20, 9, 30}));
  EXPECT_EQ(measure, 8);
}

TEST_F(Spikes, ThatTieGiveOnlyTheLowestBin) {
  EXPECT_EQ(bins_reported({{4, 6}, {7, 8}, {9, 8}, {11, 6}, {12, 5}}), (std::vector{7, 4, 12}));
}

TEST_F(Spikes, OnTheThresholdAreNotReportedButCompete) {
  EXPECT_TRUE(bins_reported({{5, 4}}).empty());
  ASSERT_EQ(detections.size(), 1U);
  EXPECT_EQ(detections[0].score, 4);
}

TEST_F(Spikes, AreNotFoundInSilence) {
  FirstStep step(header);
  EXPECT_EQ(find_spikes(step.findings, 0, std::vector<double>(64)), 0);
  EXPECT_TRUE(step.findings.detections.empty());
}

TEST_F(Spikes, AreSoughtOnlyAtLengthsThatReachTheThreshold) {
  header.analysis.spike_thresh = 64;
  EXPECT_TRUE(SearchPlan(header).of_length(64).spikes);
  header.analysis.spike_thresh = 64.1;
  EXPECT_FALSE(SearchPlan(header).of_length(64).spikes);
}

}  // namespace
}  // namespace starsieve
