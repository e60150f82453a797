#include "engine/cpu/kernels/spike_gate.h"

#include "tests/engine/cpu/fixed_point.h"
#include "tests/engine/cpu/targets.h"

namespace starsieve::cpu {
namespace {

// Of noise, with peaks that saturate a sum and that lie across the end of the band.
Buffer<std::int16_t> ripple_with_peaks(Columns layout) {
  synth::Random random(1);
  Buffer<std::int16_t> ripple(layout.size());
  for (std::int16_t& value : ripple) {
    value =
        static_cast<std::int16_t>(2 * std::lround(kPowerUnit * (std::norm(random.noise()) - 1)));
  }
  for (const int bin : {0, 100, 101}) {
    ripple[layout.offset_of(bin)] = ripple[layout.offset_of(bin) + kBlock] = 2 * 47 * kPowerUnit;
  }
  return ripple;
}

double window_sum(const Buffer<std::int16_t>& ripple, Columns layout, int first) {
  double sum = 0;
  for (int i = 0; i < kWindowBins; ++i) {
    const auto pair = in_block(&ripple[layout.offset_of((first + i) % layout.length())]);
    sum += (pair.real() + pair.imag()) * (i == 0 || i == kWindowBins - 1 ? kEndWeight : 1);
  }
  return sum;
}

TEST(SpikeGate, ListsEveryWindowThatReachesTheBar) {
  for (const Columns layout : {Columns{32, 32}, {64, 128}}) {
    const Buffer<std::int16_t> ripple = ripple_with_peaks(layout);
    on_each_target([&] {
      for (const int bar : {-1000, 3000, 11000, 30000, 70000}) {
        Buffer<std::int16_t> scratch;
        std::vector<int> windows;
        find_bright_windows(ripple.data(), layout, bar, layout.length(), scratch, windows);
        for (int first = 0; first < layout.length(); ++first) {
          const bool listed = std::binary_search(windows.begin(), windows.end(), first);
          const double sum = window_sum(ripple, layout, first);
          // Very high bars are lowered, to allow for saturation.
          if (listed ? sum < std::min(bar, 50000) - 2 : sum >= bar) {
            FAIL() << sum << " at bin " << first << ", for a bar of " << bar;
          }
        }
      }
    });
  }
}

TEST(SpikeGate, RaisesEachRatesPeakToThePowerOfItsTaps) {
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
