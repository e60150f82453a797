#include "engine/cpu/kernels/spike_gate.h"

#include <algorithm>

#include "engine/base/highway_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/cpu/kernels/spike_gate.cpp"
#include <hwy/foreach_target.h>

#include "engine/cpu/kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starsieve::cpu::HWY_NAMESPACE {

void bright_windows(const std::int16_t* ripple, Columns layout, int bar, std::size_t most,
                    std::int16_t* bins, std::vector<int>& windows) {
  const BlockTag<std::int16_t> d;
  constexpr int kStep = kLanes<BlockTag<std::int16_t>>;
  // Four columns at a time, so that each store completes its cache lines.
  const int together = HWY_MIN(4 * kBlock, layout.width);
  for (int first = 0; first < layout.width; first += together) {
    for (int row = 0; row < layout.rows; ++row) {
      for (int column = first; column < first + together; column += kStep) {
        const auto pair = load_block(d, ripple + layout.offset(row, column));
        // Halved, which is exact: a sum that saturated would count too little at a window's end.
        hn::Store(hn::Add(hn::ShiftRight<1>(pair.re), hn::ShiftRight<1>(pair.im)), d,
                  bins + row * layout.width + column);
      }
    }
  }
  const int length = layout.length();
  std::copy_n(bins, kWindowBins, bins + length);

  // A sum that saturates can still lose this much to the bins after it. Shifting loses up to 1.
  constexpr int kMostLost = 2 * kPowerUnit * kWindowBins;
  const auto below = hn::Set(d, std::clamp((bar >> 1) - 2, -32768, 32766 - kMostLost));
  for (int bin = 0; bin < length; bin += kStep) {
    const auto at = [&](int i) HWY_ATTR { return hn::LoadU(d, bins + bin + i); };
    auto sum = hn::Add(hn::ShiftRight<2>(at(0)), hn::ShiftRight<2>(at(kWindowBins - 1)));
    for (int i = 1; i < kWindowBins - 1; ++i) sum = hn::SaturatedAdd(sum, at(i));
    const auto bright = hn::Gt(sum, below);
    if (HWY_LIKELY(hn::AllFalse(d, bright))) continue;
    for (LaneMask lanes = bits_of(d, bright); lanes != 0; lanes &= lanes - 1) {
      windows.push_back(bin + __builtin_ctz(lanes));
    }
    if (windows.size() >= most) return;
  }
}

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

HWY_EXPORT(bright_windows);
HWY_EXPORT(apply_taps);

void find_bright_windows(const std::int16_t* ripple, Columns layout, int bar, std::size_t most,
                         Buffer<std::int16_t>& scratch, std::vector<int>& windows) {
  std::int16_t* bins = with_room(scratch, layout.length() + kWindowBins);
  HWY_DYNAMIC_DISPATCH(bright_windows)(ripple, layout, bar, most, bins, windows);
}

void raise_peaks(const float* window_re, const float* window_im, const float* taps, int rates,
                 float* peaks) {
  HWY_DYNAMIC_DISPATCH(apply_taps)(window_re, window_im, taps, rates, peaks);
}

}  // namespace starsieve::cpu
#endif
