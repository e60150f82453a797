#include "engine/cpu/kernels/interpolate.h"

#include "engine/cpu/waterfall_taps.h"
#include "engine/synth/noise.h"
#include "tests/engine/cpu/fixed_point.h"
#include "tests/engine/cpu/targets.h"

namespace starsieve::cpu {
namespace {

int plain_power(BytePlanes source, const RowRecipe& recipe, int bin) {
  int power = 0;
  for (const std::int8_t* plane : {source.re, source.im}) {
    int sum = 0;
    for (int j = 0; j < kFractionTaps.count; ++j)
      sum += tap_of(recipe.taps, j) * plane[recipe.at + 2 * bin + j];
    power += fixed_product(sum, sum);
  }
  return power;
}

// Half of the values are as large as they may be, so a sum that could overflow would.
TEST(Interpolate, AppliesEachRowsTapsFromItsOwnPlace) {
  constexpr int kStrips = 3;
  constexpr int kSpectra = 7;
  constexpr int kRowSize = 2 * kStrips * kStripLanes + 32;
  constexpr std::size_t kStripSize = (kSpectra + 1) * kStripLanes;
  const WaterfallTaps taps;
  std::array<RowRecipe, kSpectra> recipes;
  for (int t = 0; t < kSpectra; ++t) {
    recipes[t] = {t * kRowSize + 5 * t,
                  taps.bytes()[t * (kFractionTaps.fractions() - 1) / (kSpectra - 1)]};
  }
  synth::Random random(1);
  Buffer<std::int8_t> bytes(2 * kSpectra * kRowSize);
  for (std::int8_t& byte : bytes) {
    byte = static_cast<std::int8_t>(std::clamp(random.uniform(-256, 256), -128.0, 127.0));
  }
  const BytePlanes source{bytes.data(), &bytes[kSpectra * kRowSize]};
  on_each_target([&] {
    Buffer<std::uint16_t> out(kStrips * kStripSize);
    const int peak = interpolate_strips(source, recipes, kStrips, kStripSize, out.data());
    EXPECT_EQ(peak, std::ranges::max(out));
    for (int t = 0; t < kSpectra; ++t) {
      for (int i = 0; i < kStrips * kStripLanes; ++i) {
        ASSERT_EQ(out[i / kStripLanes * kStripSize + t * kStripLanes + i % kStripLanes],
                  plain_power(source, recipes[t], i));
      }
    }
  });
}

}  // namespace
}  // namespace starsieve::cpu
