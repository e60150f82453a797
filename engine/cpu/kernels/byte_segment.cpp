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

using Halves = hn::CappedTag<std::int16_t, HWY_MAX(kLanes<Bytes> / 2, 1)>;

// Saturates. Debian's Highway narrows only one vector at a time.
HWY_INLINE hn::Vec<Bytes> to_bytes(hn::Vec<Halves> lower, [[maybe_unused]] hn::Vec<Halves> upper) {
#if HWY_TARGET == HWY_SCALAR
  return hn::DemoteTo(Bytes(), lower);
#elif HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2
  return {_mm256_permute4x64_epi64(_mm256_packus_epi16(lower.raw, upper.raw), 0xD8)};
#else
  const hn::Half<Bytes> half;
  return hn::Combine(Bytes(), hn::DemoteTo(half, upper), hn::DemoteTo(half, lower));
#endif
}

constexpr int kFractionBits = 5;
constexpr int kHeadroomBits = 2;  // powers are shifted up by this, to leave the scale more digits

// Returns the lanes that are neither too faint nor too bright to be scaled.
HWY_INLINE LaneMask choose_scales(const SegmentSummary& summary, int length, std::int16_t* scales) {
  const StripTag<float> d;
  const hn::Rebind<std::int16_t, decltype(d)> narrow;
  constexpr float kScale = 32768 * ByteSegment::kUnit << (kFractionBits - kHeadroomBits);
  const auto rows = static_cast<float>(length);
  const auto least = hn::Set(d, ByteSegment::kLeastMean * rows);
  LaneMask fit = 0;
  for (int lane = 0; lane < kStripLanes; lane += kLanes<decltype(d)>) {
    // Each power may have been rounded up.
    const auto sum = hn::Sub(hn::Load(d, &summary.sum[lane]), hn::Set(d, rows / 2));
    const auto scale =
        hn::Add(hn::Div(hn::Set(d, kScale * rows), hn::Max(sum, least)), hn::Set(d, 0.5F));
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

ByteLanes convert_to_bytes(const std::uint16_t* segment, const SegmentSummary& summary,
                           LaneMask lanes, std::uint8_t pivot, int surplus_bar,
                           ByteSegment& bytes) {
  const int length = bytes.length;
  HWY_ALIGN std::int16_t scales[kStripLanes];
  ByteLanes result{lanes & choose_scales(summary, length, scales), 0};

  std::uint8_t* const out = bytes.values.data();
  const std::int16_t* const dither = bytes.dither.data();
  const Bytes b;
  const Halves d;
  for (int lane = 0; lane < kStripLanes; lane += kLanes<Bytes>) {
    auto peak = hn::Zero(b);
    auto surplus = peak;
    auto debt = peak;
    const std::array scale{hn::Load(d, scales + lane),
                           hn::Load(d, scales + lane + kLanes<Bytes> / 2)};
#pragma GCC unroll 2
    for (int t = 0; t < length; ++t) {
      const auto rounded = [&](int half) HWY_ATTR {
        const std::uint16_t* from = segment + t * kStripLanes + lane + half * (kLanes<Bytes> / 2);
        const auto power = hn::BitCast(d, hn::Load(hn::RebindToUnsigned<Halves>(), from));
        const auto fine = hn::MulFixedPoint15(hn::ShiftLeft<kHeadroomBits>(power), scale[half]);
        return hn::ShiftRight<kFractionBits>(hn::Add(fine, spread(d, dither + 2 * t)));
      };
      const auto value = to_bytes(rounded(0), rounded(1));
      hn::Store(value, b, out + t * kStripLanes + lane);
      peak = hn::Max(peak, value);
      surplus = hn::SaturatedAdd(surplus, hn::SaturatedSub(value, hn::Set(b, pivot)));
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

void find_high_rows(const ByteSegment& bytes, const LaneBytes& cutoffs,
                    std::array<std::vector<int>, kStripLanes>& rows) {
  const Bytes d;
  const std::uint8_t* values = bytes.values.data();
  for (int lane = 0; lane < kStripLanes; lane += kLanes<Bytes>) {
    const auto cutoff = hn::LoadU(d, &cutoffs[lane]);
    for (int t = 0, length = bytes.length; t < length; ++t) {
      const auto low = at_least(d, cutoff, hn::Load(d, values + t * kStripLanes + lane));
      if (hn::AllTrue(d, low)) continue;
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

ByteLanes make_bytes(const std::uint16_t* segment, int length, const SegmentSummary& summary,
                     LaneMask lanes, std::uint8_t pivot, int surplus_bar, ByteSegment& bytes) {
  bytes.length = length;
  std::uint8_t* values = with_room(bytes.values, (length + ByteSegment::kPadding) * kStripLanes);
  std::fill_n(values + length * kStripLanes, ByteSegment::kPadding * kStripLanes, 0);
  // 0 … 31 would have no bias. The two more make up for the power's rounding and the product's.
  for (std::uint64_t t = bytes.dither.size() / 2; t < static_cast<std::uint64_t>(length); ++t) {
    std::uint64_t hash = (t + 1) * 0x9E3779B97F4A7C15;
    hash = (hash ^ hash >> 31) * 0xD6E8FEB86659FD93;
    bytes.dither.insert(bytes.dither.end(), 2, static_cast<std::int16_t>(2 + (hash >> 59)));
  }
  return HWY_DYNAMIC_DISPATCH(convert_to_bytes)(segment, summary, lanes, pivot, surplus_bar, bytes);
}

void list_high_rows(const ByteSegment& bytes, const LaneBytes& cutoffs,
                    std::array<std::vector<int>, kStripLanes>& rows) {
  HWY_DYNAMIC_DISPATCH(find_high_rows)(bytes, cutoffs, rows);
}

}  // namespace starsieve::cpu
#endif
