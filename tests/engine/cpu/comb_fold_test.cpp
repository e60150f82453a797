#include "engine/cpu/kernels/comb_fold.h"

#include <set>

#include "tests/engine/cpu/planted_folds.h"
#include "tests/engine/cpu/targets.h"

namespace starsieve::cpu {
namespace {

std::vector<FoldSuspect> combed(const ByteSegment& bytes, const FoldPlan& plan,
                                const FoldBars& bars, LaneMask lanes) {
  Buffer<std::uint8_t> scratch;
  std::vector<FoldSuspect> suspects;
  for (int family = 0; family < 3; ++family) {
    comb_fold(bytes, plan.families[family], plan.depths, bars.sums[family].data(), lanes,
              {0, 0, family}, scratch, suspects);
  }
  return suspects;
}

TEST(CombFold, MissesNoFoldThatReachesTheBarBelowDepthZero) {
  for (const int rows : {64, 65, 67, 100, 127, 128, 129, 239, 255, 479, 957, 1024, 2047, 4099}) {
    SCOPED_TRACE(rows);
    const PlantedFolds planted(rows, rows % 2 == 0 ? 0.75F : 1, 1, 32);
    ASSERT_TRUE(planted.bars.usable);
    on_each_target([&] {
      ByteSegment bytes;
      const LaneMask lanes = planted.strip.to_bytes(planted.bars, bytes).converted;
      const auto suspects = combed(bytes, planted.shape.folds, planted.bars, lanes);
      int checked = 0;
      for (const PlantedFolds::Fold& fold : planted.folds) {
        if (!has_lane(lanes, fold.lane)) continue;
        EXPECT_TRUE(fold.is_among(suspects)) << "p " << fold.p << ", depth " << fold.depth;
        ++checked;
      }
      EXPECT_GE(checked, kStripLanes / 2);
    });
  }
}

// The periods at which a lane's bytes reach a bar at depth 1 or more, by a plain fold.
std::vector<FoldSuspect> plainly_folded(const ByteSegment& bytes, const FoldPlan& plan,
                                        const FoldBars& bars, int lane) {
  std::vector<float> series(bytes.length + kBlock);
  for (int row = 0; row < bytes.length; ++row)
    series[row] = static_cast<float>(bytes.at(row, lane));
  std::vector<FoldSuspect> reached;
  Buffer<float> scratch;
  std::array<float, 32> peaks{};
  for (int index = 0; index < 3; ++index) {
    const FoldFamily& family = plan.families[index];
    for (int p = family.bottom + 1; p <= family.top; ++p) {
      fold_peaks(series.data(), family, p, plan.depths, scratch, peaks.data());
      const std::int16_t* bar =
          &bars.sums[index][(family.phases(p) - family.fewest_phases) * plan.depths];
      for (int depth = 1; depth < plan.depths; ++depth) {
        const float excess = peaks[depth] - (family.copies << depth) * ByteSegment::kUnit;
        const float held = depth <= 2
                               ? peaks[depth]
                               : deep_mean(family.copies, depth) + deep_scale(depth) * excess;
        if (held >= bar[depth]) reached.push_back({lane, 0, index, p, p});
      }
    }
  }
  return reached;
}

// The bars are so low that noise reaches them all over, with no margin to hide a sum left out.
TEST(CombFold, FindsEveryPeriodThatAPlainFoldOfTheBytesDoes) {
  for (const int rows : {64, 131, 256, 700, 1280, 1281, 1531, 2600}) {
    SCOPED_TRACE(rows);
    const LengthPlan shape = folding_shape(rows);
    const FoldBars bars(shape, rows < 500 ? 0.36F : 0.48F, {});
    ByteSegment bytes;
    ASSERT_EQ(NoiseStrip(rows, rows).to_bytes(bars, bytes).converted, ~LaneMask{0});
    std::vector<FoldSuspect> expected;
    for (int lane = 0; lane < kStripLanes; ++lane) {
      std::ranges::copy(plainly_folded(bytes, shape.folds, bars, lane),
                        std::back_inserter(expected));
    }
    expected.erase(std::unique(expected.begin(), expected.end()), expected.end());
    EXPECT_GT(expected.size(), rows / 8U);
    on_each_target([&] {
      const std::vector<FoldSuspect> listed = combed(bytes, shape.folds, bars, ~LaneMask{0});
      const std::set suspects(listed.begin(), listed.end());
      EXPECT_TRUE(std::ranges::includes(suspects, expected));
      EXPECT_LT(suspects.size(), 1.5 * expected.size());
    });
  }
}

TEST(CombFold, ClearsNearlyAllPeriodsOfNoise) {
  for (const int rows : {64, 479, 4099}) {
    const LengthPlan shape = folding_shape(rows);
    const FoldBars bars(shape, 1, {0, 0.5F});
    const NoiseStrip strip(rows, 1);
    on_each_target([&] {
      ByteSegment bytes;
      const LaneMask lanes = strip.to_bytes(bars, bytes).converted;
      // There are 0.45 periods a row.
      EXPECT_LT(combed(bytes, shape.folds, bars, lanes).size(), 0.0045 * strip.values.size());
    });
  }
}

}  // namespace
}  // namespace starsieve::cpu
