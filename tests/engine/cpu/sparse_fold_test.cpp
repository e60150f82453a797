#include "engine/cpu/sparse_fold.h"

#include "tests/engine/cpu/planted_folds.h"
#include "tests/engine/cpu/targets.h"

namespace starsieve::cpu {
namespace {

TEST(SparseFold, MissesNoFoldThatReachesTheBarAtDepthZero) {
  int checked = 0;
  for (const int rows : {64, 65, 66, 101, 127, 128, 239, 479, 480, 957, 2047, 4099}) {
    SCOPED_TRACE(rows);
    const PlantedFolds planted(rows, rows % 2 == 0 ? 0.75F : 1, 0, 1);
    ASSERT_TRUE(planted.bars.usable);
    on_each_target([&] {
      ByteSegment bytes;
      const ByteLanes lanes = planted.strip.to_bytes(planted.bars, bytes);
      std::vector<FoldSuspect> suspects;
      const LaneMask crowded = SparseFold().fold(bytes, planted.shape.folds, planted.bars,
                                                 lanes.with_surplus, 0, suspects);
      for (const PlantedFolds::Fold& fold : planted.folds) {
        if (!has_lane(lanes.converted & ~crowded, fold.lane)) continue;
        EXPECT_TRUE(fold.is_among(suspects)) << "lane " << fold.lane << ", p " << fold.p;
        ++checked;
      }
    });
  }
  EXPECT_GT(checked, 150 * std::ssize(simd_targets()));
}

TEST(SparseFold, ClearsNoise) {
  const LengthPlan shape = folding_shape(957);
  const FoldBars bars(shape, 1, {0, 0.5F});
  on_each_target([&] {
    ByteSegment bytes;
    const LaneMask lanes = NoiseStrip(957, 1).to_bytes(bars, bytes).converted;
    std::vector<FoldSuspect> suspects;
    EXPECT_EQ(SparseFold().fold(bytes, shape.folds, bars, lanes, 0, suspects), 0U);
    EXPECT_TRUE(suspects.empty());
  });
}

}  // namespace
}  // namespace starsieve::cpu
