#include "engine/cpu/kernels/byte_segment.h"

#include <algorithm>

#include "engine/base/highway_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/cpu/kernels/byte_segment.cpp"
#include <hwy/foreach_target.h>

#include "engine/cpu/kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starsieve::cpu::HWY_NAMESPACE {

using Bytes = StripTag<std::uint8_t>;

constexpr int kFractionBits = 5;
// A scale is under 1, so powers are shifted up by this first if some lane is faint.
constexpr int kHeadroomBits = 2;
constexpr int kLeastUnshiftedMean = (ByteSegment::kUnit << kFractionBits) + 1;

// Returns the lanes that are neither too faint nor too bright to be scaled.
HWY_INLINE LaneMask choose_scales(const SegmentSummary& summary, int length, int shift,
                                  std::int16_t* scales) {
  const StripTag<float> d;
  const hn::Rebind<std::int16_t, decltype(d)> narrow;
  const auto unit = static_cast<float>(32768 * ByteSegment::kUnit << (kFractionBits - shift));
  const auto rows = static_cast<float>(length);
  const auto least = hn::Set(d, ByteSegment::kLeastMean * rows);
  LaneMask fit = 0;
  for (int lane = 0; lane < kStripLanes; lane += kLanes<decltype(d)>) {
    // Each power may have been rounded up.
    const auto sum = hn::Sub(hn::Load(d, &summary.sum[lane]), hn::Set(d, rows / 2));
    const auto scale =
        hn::Add(hn::Div(hn::Set(d, unit * rows), hn::Max(sum, least)), hn::Set(d, 0.5F));
    hn::Store(hn::DemoteTo(narrow, hn::NearestInt(scale)), narrow, scales + lane);
    fit |= bits_of(d, hn::Gt(sum, least)) << lane;
  }
  const StripTag<std::uint16_t> du;
  for (int lane = 0; lane < kStripLanes; lane += kLanes<decltype(du)>) {
    const auto too_high = hn::Set(du, kPowerCeiling >> kHeadroomBits);
    fit &= ~(bits_of(du, at_least(du, hn::Load(du, &summary.peak[lane]), too_high)) << lane);
  }
  return fit;
}

template <int kShift>
HWY_INLINE ByteLanes convert_shifted(const std::uint16_t* segment, const SegmentSummary& summary,
                                     LaneMask lanes, std::uint8_t pivot, int surplus_bar,
                                     ByteSegment& bytes) {
  const int length = bytes.length;
  HWY_ALIGN std::int16_t scales[kStripLanes];
  ByteLanes result{lanes & choose_scales(summary, length, kShift, scales), 0};

  std::uint8_t* const out = &bytes.values[ByteSegment::kPadding * kStripLanes];
  const std::int16_t* const dither = bytes.dither.data();
  const Bytes b;
  const Halves d;
  for (int lane = 0; lane < kStripLanes; lane += kLanes<Bytes>) {
    auto peak = hn::Zero(b);
    auto surplus = peak;
    auto debt = peak;
    const std::array scale{hn::Load(d, scales + lane),
                           hn::Load(d, scales + lane + kLanes<Bytes> / 2)};
#pragma GCC unroll 4
    for (int t = 0; t < length; ++t) {
      const auto rounded = [&](int half) HWY_ATTR {
        const std::uint16_t* from = segment + t * kStripLanes + lane + half * (kLanes<Bytes> / 2);
        const auto power = hn::BitCast(d, hn::Load(hn::RebindToUnsigned<Halves>(), from));
        const auto fine =
            kShift == 0 ? hn::MulFixedPoint15(power, scale[half])
                        : hn::Add(hn::MulFixedPoint15(hn::ShiftLeft<kShift>(power), scale[half]),
                                  hn::Set(d, 1));
        return hn::ShiftRight<kFractionBits>(hn::Add(fine, spread(d, dither + 2 * t)));
      };
      const auto value = to_bytes(b, rounded(0), rounded(1));
      hn::Store(value, b, out + t * kStripLanes + lane);
      peak = hn::Max(pinned_vector(peak), value);
      surplus =
          hn::SaturatedAdd(pinned_vector(surplus), hn::SaturatedSub(value, hn::Set(b, pivot)));
    }
    const auto clip = hn::Set(b, ByteSegment::kClip);
    const bool clips = !hn::AllTrue(b, at_least(b, clip, peak));
    for (int t = 0; clips && t < length; ++t) {
      const auto value = hn::Load(b, out + t * kStripLanes + lane);
      debt = hn::SaturatedAdd(debt, hn::SaturatedSub(value, clip));
      hn::Store(hn::Min(value, clip), b, out + t * kStripLanes + lane);
    }
    hn::Store(hn::Min(peak, clip), b, &bytes.peak[lane]);
    hn::Store(debt, b, &bytes.debt[lane]);
    result.with_surplus |= bits_of(b, at_least(b, surplus, hn::Set(b, HWY_MAX(surplus_bar, 0))))
                           << lane;
    // A value or a debt that saturated is no longer known.
    result.converted &=
        ~(bits_of(b, at_least(b, debt, hn::Set(b, 255 - ByteSegment::kClip))) << lane);
  }
  result.with_surplus &= result.converted;
  return result;
}

ByteLanes convert_to_bytes(const std::uint16_t* segment, const SegmentSummary& summary,
                           LaneMask lanes, std::uint8_t pivot, int surplus_bar,
                           ByteSegment& bytes) {
  return summary.least_mean(bytes.length) >= kLeastUnshiftedMean
             ? convert_shifted<0>(segment, summary, lanes, pivot, surplus_bar, bytes)
             : convert_shifted<kHeadroomBits>(segment, summary, lanes, pivot, surplus_bar, bytes);
}

void find_high_rows(const ByteSegment& bytes, const LaneBytes& cutoffs,
                    std::array<std::vector<int>, kStripLanes>& rows) {
  const Bytes d;
  const std::uint8_t* values = bytes.row(0);
  for (int lane = 0; lane < kStripLanes; lane += kLanes<Bytes>) {
    const auto cutoff = hn::LoadU(d, &cutoffs[lane]);
    const int length = bytes.length;
#pragma GCC unroll 4
    for (int t = 0; t < length; ++t) {
      const auto low = at_least(d, cutoff, hn::Load(d, values + t * kStripLanes + lane));
      if (HWY_LIKELY(hn::AllTrue(d, low))) continue;
      for (LaneMask high = bits_of(d, hn::Not(low)); high != 0; high &= high - 1) {
        rows[lane + __builtin_ctz(high)].push_back(t);
      }
    }
  }
}

}  // namespace starsieve::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starsieve::cpu {

HWY_EXPORT(convert_to_bytes);
HWY_EXPORT(find_high_rows);

namespace {

void set_length(int length, ByteSegment& bytes) {
  // Nothing is ever written before the first row.
  constexpr int kPadding = ByteSegment::kPadding * kStripLanes;
  std::uint8_t* values = with_room(bytes.values, length * kStripLanes + 2 * kPadding);
  std::fill_n(values + kPadding + length * kStripLanes, kPadding, 0);
  // 0 … 31 would have no bias. One more makes up for the product's rounding and the stored power's,
  // which are up to a half each. Faint lanes double the second, and get one more again.
  for (std::uint64_t t = bytes.dither.size() / 2; t < static_cast<std::uint64_t>(length); ++t) {
    std::uint64_t hash = (t + 1) * 0x9E3779B97F4A7C15;
    hash = (hash ^ hash >> 31) * 0xD6E8FEB86659FD93;
    bytes.dither.insert(bytes.dither.end(), 2, static_cast<std::int16_t>(1 + (hash >> 59)));
  }
  bytes.length = length;
}

}  // namespace

ByteLanes make_bytes(const std::uint16_t* segment, int length, const SegmentSummary& summary,
                     LaneMask lanes, std::uint8_t pivot, int surplus_bar, ByteSegment& bytes) {
  if (bytes.length != length) set_length(length, bytes);
  return HWY_DYNAMIC_DISPATCH(convert_to_bytes)(segment, summary, lanes, pivot, surplus_bar, bytes);
}

void list_high_rows(const ByteSegment& bytes, const LaneBytes& cutoffs,
                    std::array<std::vector<int>, kStripLanes>& rows) {
  HWY_DYNAMIC_DISPATCH(find_high_rows)(bytes, cutoffs, rows);
}

}  // namespace starsieve::cpu
#endif
