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

PowerSummary summarise_powers(const std::int16_t* spectrum, int length) {
  const BlockTag<std::int16_t> d;
  const BlockTag<std::uint16_t> du;
  PowerSummary summary;
  auto peak = hn::Zero(du);
  // A lane's sum over 16 blocks saturates only at 16 times the usual power, which fails any check.
  constexpr int kPiece = 16 * kBlockSize;
  for (int start = 0; start < 2 * length; start += 16 * kPiece) {
    float totals[kBlock] = {};
    for (int piece = start; piece < HWY_MIN(start + 16 * kPiece, 2 * length); piece += kPiece) {
      for (int lane = 0; lane < kBlock; lane += kLanes<decltype(d)>) {
        auto sum = hn::Zero(du);
        const std::int16_t* const first = spectrum + piece + lane;
#pragma GCC unroll 16
        for (int at = 0; at < kPiece; at += kBlockSize) {
          const auto power = power_of(load_block(d, first + at));
          sum = hn::SaturatedAdd(sum, power);
          peak = hn::Max(pinned_vector(peak), power);
        }
        add_to_totals(du, sum, totals + lane);
      }
    }
    for (const float total : totals) summary.total += total;
  }
  summary.peak = highest_lane(du, peak);
  return summary;
}

double sum_high_powers(const std::int16_t* values, int length, int bar) {
  const BlockTag<std::int16_t> d;
  double sum = 0;
  for (const std::int16_t* block = values; block != values + 2 * length; block += kBlockSize) {
    for (int lane = 0; lane < kBlock; lane += kLanes<decltype(d)>) {
      const auto z = load_block(d, block + lane);
      const auto high = hn::Gt(hn::Max(z.re, z.im), hn::Set(d, bar));
      if (HWY_LIKELY(hn::AllFalse(d, high))) continue;
      for (LaneMask lanes = bits_of(d, high); lanes != 0; lanes &= lanes - 1) {
        const std::int16_t* at = block + lane + __builtin_ctz(lanes);
        sum += 1.0 * at[0] * at[0] + 1.0 * at[kBlock] * at[kBlock];
      }
    }
  }
  return sum / 32768;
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
HWY_EXPORT(summarise_powers);
HWY_EXPORT(sum_high_powers);
HWY_EXPORT(quantise_series);

void powers_in_order(const float* spectrum, Columns layout, float* power) {
  HWY_DYNAMIC_DISPATCH(ordered_powers)(spectrum, layout, power);
}

float highest_of(const float* values, int count) {
  return HWY_DYNAMIC_DISPATCH(highest_float)(values, count);
}

PowerSummary summarise(const std::int16_t* spectrum, int length) {
  return HWY_DYNAMIC_DISPATCH(summarise_powers)(spectrum, length);
}

double energy_above(const std::int16_t* values, int length, int bar) {
  return HWY_DYNAMIC_DISPATCH(sum_high_powers)(values, length, bar);
}

LaneMask quantise_strip(const float* power, std::size_t stride, int spectra, float faint,
                        std::uint16_t* strip) {
  return HWY_DYNAMIC_DISPATCH(quantise_series)(power, stride, spectra, faint, strip);
}

}  // namespace starsieve::cpu
#endif
