#include "engine/cpu/kernels/byte_segment.h"

#include "tests/engine/cpu/planted_folds.h"
#include "tests/engine/cpu/targets.h"

namespace starsieve::cpu {
namespace {

// FoldBars takes each byte to lose less than 1, nothing on average, and to deviate by at most 1/2.
// Half of the lanes are noise, and the others have this mean and more.
void expect_no_loss(int least_mean) {
  NoiseStrip strip(3001, 1);
  for (int lane = kStripLanes / 2; lane < kStripLanes; ++lane) {
    for (int row = 0; row < strip.rows; ++row)
      strip.set(row, lane, row % 2 == 0 ? 20 * lane - 300 + least_mean : least_mean - 20);
  }
  on_each_target([&] {
    ByteSegment bytes;
    ASSERT_EQ(strip.to_bytes({}, bytes).converted, ~LaneMask{0});
    Moments in_noise;
    for (int lane = 0; lane < kStripLanes; ++lane) {
      const double scale = ByteSegment::kUnit / strip.mean(lane);
      Moments errors;
      for (int row = 0; row < strip.rows; ++row) {
        const double error = bytes.at(row, lane) - scale * strip.at(row, lane);
        if (error + bytes.debt[lane] <= -1) FAIL() << error << " in row " << row;
        errors.add(error);
        if (lane < kStripLanes / 2) in_noise.add(error);
      }
      EXPECT_GE(errors.mean(), 0) << lane;
    }
    expect_six_sigmas(on_target(fmt::format("one byte beside a mean of {}", least_mean)),
                      kSigmas * 0.5, in_noise);
  });
}

TEST(ByteSegment, RoundsWithNoLossOnAverageWhateverTheData) {
  for (const int least_mean : {ByteSegment::kLeastMean + 2, 128, 130, 260})
    expect_no_loss(least_mean);
}

TEST(ByteSegment, OwesWhatItClipsAndLeavesOutWhatItCannotScale) {
  NoiseStrip strip(1000, 1);
  strip.set(7, 1, 25 * kPowerUnit);
  strip.set(9, 1, 20 * kPowerUnit);
  strip.set(7, 2, kPowerCeiling);
  for (int row = 0; row < strip.rows; ++row) strip.set(row, 31, ByteSegment::kLeastMean - 1);
  on_each_target([&] {
    ByteSegment bytes;
    EXPECT_EQ(~strip.to_bytes({}, bytes).converted, 1U << 2 | 1U << 31);
    EXPECT_EQ(bytes.peak[1], ByteSegment::kClip);
    EXPECT_NEAR(bytes.at(7, 1) + bytes.at(9, 1) + bytes.debt[1],
                45 * kPowerUnit * ByteSegment::kUnit / strip.mean(1), 3);
  });
}

TEST(ByteSegment, IsTheSameWhateverLengthItHeldBefore) {
  ByteSegment reused;
  for (const int rows : {100, 100, 90, 100, 300, 64}) {
    const NoiseStrip strip(rows, rows);
    ByteSegment fresh;
    strip.to_bytes({}, fresh);
    strip.to_bytes({}, reused);
    EXPECT_TRUE(std::equal(fresh.values.begin(), fresh.values.end(), reused.values.begin()))
        << rows;
  }
}

TEST(ByteSegment, ListsTheRowsAboveEachLanesCutoff) {
  const NoiseStrip strip(301, 1);
  LaneBytes cutoffs{};
  for (int lane = 0; lane < kStripLanes; ++lane) cutoffs[lane] = lane == 20 ? 255 : lane;
  on_each_target([&] {
    ByteSegment bytes;
    strip.to_bytes({}, bytes);
    std::array<std::vector<int>, kStripLanes> listed;
    list_high_rows(bytes, cutoffs, listed);
    for (int lane = 0; lane < kStripLanes; ++lane) {
      std::vector<int> expected;
      for (int row = 0; row < strip.rows; ++row) {
        if (bytes.at(row, lane) > cutoffs[lane]) expected.push_back(row);
      }
      EXPECT_EQ(listed[lane], expected) << lane;
    }
  });
}

// In short segments the surplus is the only gate.
TEST(ByteSegment, HasASurplusWhereverAShallowFoldReachesTheBar) {
  int checked = 0;
  for (int rows = 3; rows < 64; ++rows) {
    const PlantedFolds planted(rows, rows < 30 ? 0.022F * static_cast<float>(rows - 2) : 0.7F, 0,
                               2);
    if (!planted.bars.usable) continue;
    on_each_target([&] {
      ByteSegment bytes;
      const ByteLanes lanes = planted.strip.to_bytes(planted.bars, bytes);
      for (const PlantedFolds::Fold& fold : planted.folds) {
        if (!has_lane(lanes.converted, fold.lane)) continue;
        ASSERT_TRUE(has_lane(lanes.with_surplus, fold.lane)) << planted.strip.rows << " rows";
        ++checked;
      }
    });
  }
  EXPECT_GT(checked, 1000);
}

}  // namespace
}  // namespace starsieve::cpu
