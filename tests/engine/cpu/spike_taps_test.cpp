#include "engine/cpu/kernels/spike_taps.h"

#include <algorithm>
#include <numbers>

#include "tests/engine/cpu/fixed_point.h"
#include "tests/engine/cpu/targets.h"

namespace starsieve::cpu {
namespace {

TEST(SpikeTaps, RaisesEachRatesPeakToThePowerOfItsTaps) {
  constexpr int kRates = 3 * kBlock;
  constexpr int kCount = kSpikeTaps.count;
  // Whole numbers so small that every sum is exact.
  const Buffer<std::int16_t> parts = random_parts(2 * kRates * kCount, 10);
  BrightWindow window{};
  std::ranges::copy(random_parts(2 * kCount, 10, 2), window.bins.begin());
  Buffer<std::int16_t> taps(kRates / kBlock * kBlockTapsSize);
  Buffer<float> expected;
  for (int rate = 0, at = 0; rate < kRates; ++rate) {
    std::vector<std::complex<float>> of_rate;
    std::complex<double> sum = 0;
    for (int j = 0; j < kCount; ++j, at += 2) {
      const std::complex<double> tap(parts[at], parts[at + 1]);
      of_rate.emplace_back(tap / double{kSpikeTapUnit});
      sum += tap * in_window(window, j);
    }
    set_taps(rate, of_rate, taps.data());
    expected.push_back(
        static_cast<float>(std::max(sum.real() * sum.real() + sum.imag() * sum.imag(), 30000.0)));
  }
  on_each_target([&] {
    Buffer<float> peaks(kRates, 30000);
    raise_peaks(window.bins, taps.data(), kRates, peaks.data());
    EXPECT_EQ(peaks, expected);
  });
}

TEST(SpikeTaps, FitIn16BitsAndTheirSumsIn32) {
  const ShiftTaps table(kSpikeTaps);
  const double largest_bin = 32768 * std::numbers::sqrt2;
  for (int entry = 0; entry < table.entries(); ++entry) {
    double sum = 0;
    for (const std::complex<float> tap : table.at(entry)) {
      ASSERT_LT(std::abs(tap) * kSpikeTapUnit, 32767) << entry;
      sum += std::abs(tap) * kSpikeTapUnit + 1;
    }
    ASSERT_LT(sum * largest_bin, 0x1p31) << entry;
  }
}

}  // namespace
}  // namespace starsieve::cpu
