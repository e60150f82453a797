#include "engine/cpu/kernels/power.h"

#include "tests/engine/cpu/strips.h"
#include "tests/engine/cpu/targets.h"

namespace starsieve::cpu {
namespace {

TEST(Power, FindsTheHighestAnywhereWithinTheCount) {
  on_each_target([] {
    for (const int count : {1, 7, 31, 32, 33, 95}) {
      for (int at = 0; at < count; ++at) {
        std::vector<float> values(count + 2, 1);
        values.front() = values.back() = 3;
        values[1 + at] = 2;
        ASSERT_EQ(highest_of(&values[1], count), 2);
      }
    }
  });
}

TEST(Power, PutsThePowersInTheOrderOfTheBins) {
  const Columns layout{16, 32};
  Buffer<float> spectrum(layout.size());
  for (int k = 0; k < layout.length(); ++k) {
    spectrum[layout.offset_of(k)] = static_cast<float>(k);
    spectrum[layout.offset_of(k) + kBlock] = -3;
  }
  on_each_target([&] {
    std::vector<float> power(1 + layout.length());
    powers_in_order(spectrum.data(), layout, &power[1]);
    for (int k = 0; k < layout.length(); ++k) ASSERT_EQ(power[1 + k], k * k + 9);
  });
}

TEST(Power, ScalesEachSeriesToItsOwnMeanUnlessItIsFaint) {
  constexpr int kStride = 35;
  NoiseStrip noise(301, 1);
  for (int t = 0; t < noise.rows; ++t) noise.set(t, 9, t == 7 ? 30000 : 1);
  std::vector<float> power(noise.rows * kStride);
  for (int at = 0; at < noise.rows * kStripLanes; ++at) {
    const int lane = at % kStripLanes;
    power[at / kStripLanes * kStride + lane] = std::ldexp(noise.values[at], lane - 8);
  }
  on_each_target([&] {
    NoiseStrip strip(noise.rows, 0);
    EXPECT_EQ(quantise_strip(power.data(), kStride, noise.rows, 3, strip.values.data()), 0b11U);
    for (int lane = 2; lane < kStripLanes; ++lane) {
      const double scale = kPowerUnit / noise.mean(lane);
      for (int t = 0; t < noise.rows; ++t) {
        ASSERT_NEAR(strip.at(t, lane), std::min<double>(scale * noise.at(t, lane), kPowerCeiling),
                    0.501);
      }
    }
  });
}

}  // namespace
}  // namespace starsieve::cpu
