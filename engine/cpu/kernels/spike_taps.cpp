#include "engine/cpu/kernels/spike_taps.h"

#include "engine/base/highway_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/cpu/kernels/spike_taps.cpp"
#include <hwy/foreach_target.h>

#include "engine/cpu/kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starsieve::cpu::HWY_NAMESPACE {

void apply_taps(const float* window_re, const float* window_im, const float* taps, int rates,
                float* peaks) {
  const BlockTag<float> d;
  for (int first = 0; first < rates; first += kBlock, taps += kSpikeTaps.count * kBlockSize) {
    for (int lane = 0; lane < kBlock; lane += kLanes<BlockTag<float>>) {
      auto re_re = hn::Zero(d);
      auto im_im = re_re;
      auto re_im = re_re;
      auto im_re = re_re;
      for (int j = 0; j < kSpikeTaps.count; ++j) {
        const auto tap = load_block(d, taps + j * kBlockSize + lane);
        const auto re = hn::Set(d, window_re[j]);
        const auto im = hn::Set(d, window_im[j]);
        re_re = hn::MulAdd(tap.re, re, re_re);
        im_im = hn::MulAdd(tap.im, im, im_im);
        re_im = hn::MulAdd(tap.re, im, re_im);
        im_re = hn::MulAdd(tap.im, re, im_re);
      }
      const Complex<BlockTag<float>> sum{hn::Sub(re_re, im_im), hn::Add(re_im, im_re)};
      float* peak = peaks + first + lane;
      hn::Store(hn::Max(hn::Load(d, peak), power_of(sum)), d, peak);
    }
  }
}

}  // namespace starsieve::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starsieve::cpu {

HWY_EXPORT(apply_taps);

void raise_peaks(const float* window_re, const float* window_im, const float* taps, int rates,
                 float* peaks) {
  HWY_DYNAMIC_DISPATCH(apply_taps)(window_re, window_im, taps, rates, peaks);
}

}  // namespace starsieve::cpu
#endif
