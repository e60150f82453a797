#include "engine/cpu/kernels/spike_taps.h"

#include "engine/base/highway_targets.h"
#include "engine/base/phasor.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/cpu/kernels/spike_taps.cpp"
#include <hwy/foreach_target.h>

#include "engine/cpu/kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starsieve::cpu::HWY_NAMESPACE {

using TapSums = BlockTag<std::int32_t>;

// Adds up pairs of parts, each times one pair that is the same in all lanes.
class PairSum {
 public:
  HWY_INLINE PairSum() : sum_(hn::Zero(TapSums())), other_(sum_) {}

  HWY_INLINE void add(const std::int16_t* pairs, const std::int16_t* factors) {
#if HWY_TARGET == HWY_SCALAR
    sum_ = hn::Add(sum_, hn::Set(TapSums(), pairs[0] * factors[0] + pairs[1] * factors[1]));
#else
    const hn::Repartition<std::int16_t, TapSums> d;
    sum_ = pinned_vector(hn::ReorderWidenMulAccumulate(TapSums(), spread(d, factors),
                                                       hn::Load(d, pairs), sum_, other_));
#endif
  }
  HWY_INLINE auto total() const {
    return hn::ConvertTo(BlockTag<float>(), hn::RearrangeToOddPlusEven(sum_, other_));
  }

 private:
  hn::Vec<TapSums> sum_;
  hn::Vec<TapSums> other_;
};

void apply_taps(const WindowBins& window, const std::int16_t* taps, int rates, float* peaks) {
  const BlockTag<float> d;
  for (int first = 0; first < rates; first += kBlock, taps += kBlockTapsSize) {
    for (int lane = 0; lane < kBlock; lane += kLanes<TapSums>) {
      PairSum re;
      PairSum im;
      const std::int16_t* const of_lane = pinned_pointer(taps + 2 * lane);
      const std::int16_t* const bins = pinned_pointer(window.data());
#pragma GCC unroll 16
      for (int j = 0; j < kSpikeTaps.count; ++j) {
        re.add(of_lane + 2 * j * kBlockSize, bins + 2 * j);
        im.add(of_lane + (2 * j + 1) * kBlockSize, bins + 2 * j);
      }
      float* peak = peaks + first + lane;
      hn::Store(hn::Max(hn::Load(d, peak), power_of<BlockTag<float>>({re.total(), im.total()})), d,
                peak);
    }
  }
}

}  // namespace starsieve::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starsieve::cpu {

HWY_EXPORT(apply_taps);

void set_taps(int rate, std::span<const std::complex<float>> of_rate, std::int16_t* taps) {
  const auto fixed = [](float part) {
    return static_cast<std::int16_t>(nearest_integer(kSpikeTapUnit * part));
  };
  std::int16_t* pair = taps + rate / kBlock * kBlockTapsSize + 2 * (rate % kBlock);
  for (int j = 0; j < kSpikeTaps.count; ++j, pair += 2 * kBlockSize) {
    const std::int16_t re = fixed(of_rate[j].real());
    const std::int16_t im = fixed(of_rate[j].imag());
    pair[0] = pair[kBlockSize + 1] = re;
    pair[1] = static_cast<std::int16_t>(-im);
    pair[kBlockSize] = im;
  }
}

void raise_peaks(const WindowBins& window, const std::int16_t* taps, int rates, float* peaks) {
  HWY_DYNAMIC_DISPATCH(apply_taps)(window, taps, rates, peaks);
}

}  // namespace starsieve::cpu
#endif
