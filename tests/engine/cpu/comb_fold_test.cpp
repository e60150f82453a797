#include "engine/cpu/kernels/comb_fold.h"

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
