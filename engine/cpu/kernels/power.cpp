#include "engine/cpu/kernels/power.h"

#include "engine/base/highway_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/cpu/kernels/power.cpp"
#include <hwy/foreach_target.h>

#include "engine/cpu/kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starsieve::cpu::HWY_NAMESPACE {

void ordered_powers(const float* spectrum, Columns layout, float* power) {
  const BlockTag<float> d;
  for (int column = 0; column < layout.width; column += kBlock) {
    for (int row = 0; row < layout.rows; ++row, spectrum += kBlockSize) {
      for (int lane = 0; lane < kBlock; lane += kLanes<BlockTag<float>>) {
        hn::StoreU(power_of(load_block(d, spectrum + lane)), d,
                   power + row * layout.width + column + lane);
      }
    }
  }
}

float highest_float(const float* values, int count) {
  const BlockTag<float> d;
  constexpr int kStep = kLanes<BlockTag<float>>;
  auto even = hn::Zero(d);
  auto odd = hn::Zero(d);
  int i = 0;
  for (; i + 2 * kStep <= count; i += 2 * kStep) {
    even = hn::Max(even, hn::LoadU(d, values + i));
    odd = hn::Max(odd, hn::LoadU(d, values + i + kStep));
  }
  float highest = hn::GetLane(hn::MaxOfLanes(d, hn::Max(even, odd)));
  for (; i < count; ++i) highest = HWY_MAX(highest, values[i]);
  return highest;
}

LaneMask quantise_series(const float* power, std::size_t stride, int spectra, float faint,
                         std::uint16_t* strip) {
  const StripTag<float> d;
  const hn::Rebind<std::uint16_t, decltype(d)> narrow;
  constexpr int kStep = kLanes<StripTag<float>>;
  HWY_ALIGN float scales[kStripLanes] = {};
  // The hardware does not see rows coming that are so far apart.
  const auto fetch_later_row = [&](int t) {
    const float* row = power + HWY_MIN(t + 16, spectra - 1) * stride;
    __builtin_prefetch(row);
    __builtin_prefetch(row + kStripLanes / 2);
  };
  for (int t = 0; t < spectra; ++t) {
    fetch_later_row(t);
    for (int lane = 0; lane < kStripLanes; lane += kStep) {
      const auto value = hn::LoadU(d, power + t * stride + lane);
      hn::Store(hn::Add(hn::Load(d, scales + lane), value), d, scales + lane);
    }
  }
  LaneMask faint_lanes = 0;
  for (int lane = 0; lane < kStripLanes; ++lane) {
    const float mean = scales[lane] / static_cast<float>(spectra);
    scales[lane] = mean > faint ? kPowerUnit / mean : 0;
    faint_lanes |= mean > faint ? 0 : LaneMask{1} << lane;
  }
  for (int t = 0; t < spectra; ++t) {
    fetch_later_row(t);
    for (int lane = 0; lane < kStripLanes; lane += kStep) {
      const auto value =
          hn::Mul(hn::LoadU(d, power + t * stride + lane), hn::Load(d, scales + lane));
      const auto whole = hn::NearestInt(hn::Min(value, hn::Set(d, kPowerCeiling)));
      hn::Store(hn::DemoteTo(narrow, whole), narrow, strip + t * kStripLanes + lane);
    }
  }
  return faint_lanes;
}

}  // namespace starsieve::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starsieve::cpu {

HWY_EXPORT(ordered_powers);
HWY_EXPORT(highest_float);
HWY_EXPORT(quantise_series);

void powers_in_order(const float* spectrum, Columns layout, float* power) {
  HWY_DYNAMIC_DISPATCH(ordered_powers)(spectrum, layout, power);
}

float highest_of(const float* values, int count) {
  return HWY_DYNAMIC_DISPATCH(highest_float)(values, count);
}

LaneMask quantise_strip(const float* power, std::size_t stride, int spectra, float faint,
                        std::uint16_t* strip) {
  return HWY_DYNAMIC_DISPATCH(quantise_series)(power, stride, spectra, faint, strip);
}

}  // namespace starsieve::cpu
#endif
