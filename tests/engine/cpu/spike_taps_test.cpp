#include "engine/cpu/kernels/spike_taps.h"

#include "tests/engine/cpu/fixed_point.h"
#include "tests/engine/cpu/targets.h"

namespace starsieve::cpu {
namespace {

TEST(SpikeTaps, RaisesEachRatesPeakToThePowerOfItsTaps) {
  constexpr int kRates = 3 * kBlock;
  constexpr int kCount = kSpikeTaps.count;
  // Whole numbers so small that every sum is exact.
  const Buffer<std::int16_t> parts = random_parts(2 * kRates * kCount, 10);
  const Buffer<std::int16_t> bins = random_parts(2 * kCount, 10, 2);
  const Buffer<float> taps(parts.begin(), parts.end());
  const Buffer<float> window(bins.begin(), bins.end());
  on_each_target([&] {
    Buffer<float> peaks(kRates, 30000);
    raise_peaks(window.data(), &window[kCount], taps.data(), kRates, peaks.data());
    for (int rate = 0; rate < kRates; ++rate) {
      std::complex<double> sum = 0;
      for (int j = 0; j < kCount; ++j) {
        sum += in_block(&parts[(rate / kBlock * kCount + j) * kBlockSize + rate % kBlock]) *
               std::complex<double>(window[j], window[kCount + j]);
      }
      EXPECT_EQ(peaks[rate], std::max(sum.real() * sum.real() + sum.imag() * sum.imag(), 30000.0));
    }
  });
}

}  // namespace
}  // namespace starsieve::cpu
