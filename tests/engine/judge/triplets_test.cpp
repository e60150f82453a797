#include <gtest/gtest.h>

#include <array>

#include "tests/engine/judge/rows.h"
#include "tests/engine/small_header.h"

namespace starsieve {
namespace {

using Triplets = std::vector<std::array<double, 3>>;  // first position, last position, peak_power

// Each digit is a value, in means of the segment. From 5 up they are high.
Triplets triplets_in(std::string_view digits) {
  WorkunitHeader header = small_header(synth::Motion::tracking, 4096, 16);
  header.analysis.triplet_thresh = 5;
  std::vector<double> values;
  for (const char digit : digits) values.push_back(digit == '.' ? 0 : 2 * (digit - '0'));
  FirstStep step(header);
  find_triplets(step.findings, {1, 100, values, 2});
  Triplets triplets;
  for (const Signal& signal : step.reported()) {
    EXPECT_EQ(signal.mean_power, 2);
    const double middle = step.position_of(signal) - 100.5;
    const double period = signal.period / step.findings.spectrum_seconds;
    triplets.push_back({std::round(8 * (middle - period)) / 8,
                        std::round(8 * (middle + period)) / 8, signal.peak_power});
  }
  return triplets;
}

TEST(Triplets, AreThreeEvenlySpacedValuesOnOrAboveTheThreshold) {
  EXPECT_EQ(triplets_in(".5..7..5"), (Triplets{{1, 7, 7}}));
  EXPECT_EQ(triplets_in("5.5.6"), (Triplets{{0, 4, 6}}));
  EXPECT_EQ(triplets_in(".5..4..5"), Triplets{});
  EXPECT_EQ(triplets_in(".5.7...5"), Triplets{});
}

TEST(Triplets, NeedADipOnEachSide) {
  EXPECT_EQ(triplets_in("555.5"), Triplets{});
  EXPECT_EQ(triplets_in("5.555"), Triplets{});
}

TEST(Triplets, TakeEitherMiddleOfAnOddSpan) {
  EXPECT_EQ(triplets_in("5..6...5"), (Triplets{{0, 7, 6}}));
  EXPECT_EQ(triplets_in("5...6..5"), (Triplets{{0, 7, 6}}));
}

TEST(Triplets, WithBothMiddlesAreReportedTwiceAndKeepTheirTop) {
  EXPECT_EQ(triplets_in("5..68..5"), (Triplets{{0, 7, 6}, {0, 7, 8}}));
  EXPECT_EQ(triplets_in("5..86..5"), (Triplets{{0, 7, 8}, {0, 7, 8}}));
}

TEST(Triplets, SeekTheirDipsAboutTheLowerMiddle) {
  EXPECT_EQ(triplets_in("55.6.5"), (Triplets{{1, 5, 6}}));
  EXPECT_EQ(triplets_in("5..655"), Triplets{});
}

TEST(Triplets, ComeByFirstPositionThenByLast) {
  EXPECT_EQ(triplets_in("5.5.6.7.8"), (Triplets{{0, 4, 6}, {0, 8, 8}, {2, 6, 7}, {4, 8, 8}}));
}

}  // namespace
}  // namespace starsieve
