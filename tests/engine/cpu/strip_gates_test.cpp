#include "engine/cpu/kernels/strip_gates.h"

#include <functional>

#include "tests/engine/cpu/strips.h"
#include "tests/engine/cpu/targets.h"

namespace starsieve::cpu {
namespace {

TEST(StripGates, SummariseEachLaneAndNeverOverstateASum) {
  for (const int rows : {1, 31, 32, 33, 1001}) {
    NoiseStrip strip(rows, rows);
    for (int row = 0; row < rows; ++row) strip.set(row, 5, kPowerCeiling);
    on_each_target([&] {
      const SegmentSummary summary = strip.summary();
      for (int lane = 0; lane < kStripLanes; ++lane) {
        const std::vector<float> series = strip.series(lane);
        EXPECT_EQ(summary.peak[lane], *std::max_element(series.begin(), series.end()));
        EXPECT_LE(summary.sum[lane], strip.sum(lane, 0, strip.rows));
        EXPECT_GE(summary.sum[lane], lane == 5 ? kPowerCeiling : strip.sum(lane, 0, strip.rows));
      }
    });
  }
}

TEST(StripGates, PassLanesWithThreePeaksOnTheLine) {
  for (const int rows : {5, 17, 64, 479}) {
    const NoiseStrip strip(rows, rows);
    for (int tested = 0; tested < kStripLanes; ++tested) {
      std::vector<float> series((rows + 1) / 2);
      for (int row = 0; row < rows; ++row)
        series[row / 2] = std::max(series[row / 2], static_cast<float>(strip.at(row, tested)));
      std::sort(series.begin(), series.end(), std::greater());
      const auto slope = static_cast<float>((series[2] + 10) / strip.sum(tested, 0, rows));
      on_each_target([&] {
        const auto passes = [&](float offset) {
          return has_lane(triplet_gate(strip.summary(), {slope, offset}), tested);
        };
        EXPECT_TRUE(passes(10));
        EXPECT_FALSE(passes(8));  // the gate allows 1 for rounding the line
      });
    }
  }
}

TEST(StripGates, PassTheClosestTripletInEveryPlaceAndUpToTheHighestPower) {
  constexpr int kRows = 201;
  for (const std::uint16_t power : {6000, 65535}) {
    for (int first = 0; first + 4 < kRows; ++first) {
      NoiseStrip strip(kRows, 1);
      for (const int row : {first, first + 2, first + 4})
        strip.values[row * kStripLanes + 21] = power;
      on_each_target([&] { EXPECT_EQ(triplet_gate(strip.summary(), {0.06F, 0}), 1U << 21); });
    }
  }
}

// The shares of a lane that its highest point and its brightest window hold.
std::pair<float, float> shares_of(const NoiseStrip& strip, int lane, const BoxGate& gate) {
  const auto share = [&](int centre, int reach) {
    return strip.sum(lane, (centre - reach) * gate.group, (centre + reach + 1) * gate.group);
  };
  double point = 0;
  double window = 0;
  for (int i = 0; i < gate.points; ++i) {
    point = std::max(point, share(i, 0));
    if (i >= gate.first_centre && i < gate.end_centre)
      window = std::max(window, share(i, gate.reach));
  }
  const double total = strip.sum(lane, 0, strip.rows);
  return {point / total, window / total};
}

TEST(StripGates, PassLanesWithAHighPointAndABrightWindow) {
  for (const BoxGate& shape :
       {BoxGate{64, 1, 0, 6, 3, 61, {}, {}}, BoxGate{37, 3, 1, 0, 0, 37, {}, {}},
        BoxGate{9, 65, 4, 4, 1, 8, {}, {}}, BoxGate{64, 2, 1, 30, 15, 49, {}, {}}}) {
    const NoiseStrip strip(shape.points * shape.group, shape.points);
    // Shifting takes up to 1 from each piece.
    const int pieces = shape.shift == 0 ? 0 : (shape.group - 1) / BoxGate::kPieceRows + 1;
    for (int lane = 0; lane < kStripLanes; ++lane) {
      const std::pair<float, float> shares = shares_of(strip, lane, shape);
      const auto passes = [&](float point_factor, float window_factor) {
        BoxGate gate = shape;
        gate.point = {point_factor * shares.first, static_cast<float>(pieces)};
        gate.window = {window_factor * shares.second,
                       static_cast<float>(pieces * (2 * gate.reach + 1))};
        Buffer<std::uint16_t> scratch;
        return has_lane(box_gate(strip.values.data(), gate, scratch), lane);
      };
      on_each_target([&] {
        EXPECT_TRUE(passes(1, 1));
        EXPECT_FALSE(passes(1.02F, 1));
        EXPECT_FALSE(passes(1, 1.02F) && shares.second < 0.98F);
      });
    }
  }
}

TEST(StripGates, CountTheInnerHalfOfAWindowAgain) {
  const NoiseStrip strip(64, 1);
  for (int lane = 0; lane < kStripLanes; ++lane) {
    double most = 0;
    for (int c = 3; c < 61; ++c) {
      most = std::max(most, strip.sum(lane, c - 6, c + 7) + 0.75 * strip.sum(lane, c - 3, c + 4));
    }
    const auto passes = [&](double factor) {
      const Line line{static_cast<float>(factor * most / strip.sum(lane, 0, 64)), 0};
      Buffer<std::uint16_t> scratch;
      return has_lane(
          box_gate(strip.values.data(), {64, 1, 0, 6, 3, 61, {}, {}, 0.75F, line}, scratch), lane);
    };
    on_each_target([&] {
      EXPECT_TRUE(passes(1));
      EXPECT_FALSE(passes(1.002));
    });
  }
}

TEST(StripGates, PassLanesThatOutgrow16Bits) {
  NoiseStrip strip(64, 1);
  strip.set(5, 3, kPowerCeiling);
  for (int row = 0; row < 64; ++row) strip.set(row, 30, 1024);
  on_each_target([&] {
    Buffer<std::uint16_t> scratch;
    EXPECT_EQ(box_gate(strip.values.data(), {64, 1, 0, 6, 3, 61, {0.9F, 0}, {0.9F, 0}}, scratch),
              1U << 3 | 1U << 30);
  });
}

}  // namespace
}  // namespace starsieve::cpu
