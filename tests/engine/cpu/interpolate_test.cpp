#include "engine/cpu/kernels/interpolate.h"

#include "tests/engine/cpu/fixed_point.h"
#include "tests/engine/cpu/targets.h"

namespace starsieve::cpu {
namespace {

int fixed_product(int a, int b) { return (a * b + 16384) >> 15; }

int plain_power(const HalfBinRows& source, const RowRecipe& recipe, int t, int bin) {
  int re = 0;
  int im = 0;
  for (int j = 0; j < kWaterfallTaps.count; ++j) {
    const int half_bin = (recipe.first_half_bin + 2 * bin + j) & (2 * source.length - 1);
    const std::int16_t* at =
        source.values + (4 * t + 2 * (half_bin % 2)) * source.plane_size + half_bin / 2;
    const int tap_re = recipe.taps.re[j][0];
    const int tap_im = recipe.taps.im[j][0];
    re += fixed_product(at[0], tap_re) - fixed_product(at[source.plane_size], tap_im);
    im += fixed_product(at[0], tap_im) + fixed_product(at[source.plane_size], tap_re);
  }
  return fixed_product(re, re) + fixed_product(im, im);
}

TEST(Interpolate, AppliesEachRowsTapsRoundTheEndOfTheBand) {
  constexpr int kLength = 256;
  constexpr int kStrips = 3;
  constexpr int kSpectra = 7;
  constexpr std::size_t kPlaneSize = kLength + kStrips * kStripLanes + kBlock;
  constexpr std::size_t kStripSize = (kSpectra + 1) * kStripLanes;
  Buffer<std::int16_t> planes = random_parts(4 * kSpectra * kPlaneSize, 8000);
  for (std::size_t at = 0; at < planes.size(); ++at) {
    if (at % kPlaneSize >= kLength) planes[at] = planes[at - kLength];
  }
  const HalfBinRows source{planes.data(), kPlaneSize, kLength, kSpectra};
  std::array<RowRecipe, kSpectra> recipes{{{0}, {1}, {2}, {127}, {300}, {510}, {511}}};
  for (int t = 0; t < kSpectra; ++t) {
    const Buffer<std::int16_t> taps = random_parts(2 * kWaterfallTaps.count, 12000, t);
    for (int j = 0; j < kWaterfallTaps.count; ++j) {
      recipes[t].taps.re[j].fill(taps[2 * j]);
      recipes[t].taps.im[j].fill(taps[2 * j + 1]);
    }
  }
  on_each_target([&] {
    for (const int first_bin : {0, kLength - kStrips * kStripLanes}) {
      Buffer<std::uint16_t> out(kStrips * kStripSize);
      const int peak =
          interpolate_strips(source, recipes.data(), first_bin, kStrips, kStripSize, out.data());
      EXPECT_EQ(peak, *std::max_element(out.begin(), out.end()));
      for (int t = 0; t < kSpectra; ++t) {
        for (int i = 0; i < kStrips * kStripLanes; ++i) {
          ASSERT_EQ(out[i / kStripLanes * kStripSize + t * kStripLanes + i % kStripLanes],
                    plain_power(source, recipes[t], t, first_bin + i));
        }
      }
    }
  });
}

}  // namespace
}  // namespace starsieve::cpu
