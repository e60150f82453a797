#include "engine/cpu/kernels/rebend.h"

#include <algorithm>

#include "engine/base/highway_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/cpu/kernels/rebend.cpp"
#include <hwy/foreach_target.h>

#include "engine/cpu/kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starsieve::cpu::HWY_NAMESPACE {

// Centring turns each half bin back by a quarter turn more than the last.
void centre_bins(const HalfBins& bins, Columns layout, const CentredRows& rows, int t) {
  const BlockTag<std::int16_t> d;
  std::array<std::int16_t, kBlock + 2> signs{};
  for (std::size_t i = 0; i < signs.size(); ++i) signs[i] = i % 2 == 0 ? 16384 : -16384;
  const std::array planes{rows.plane(t, 0, 0), rows.plane(t, 0, 1), rows.plane(t, 1, 0),
                          rows.plane(t, 1, 1)};
  const std::int16_t* const wholes = bins[0].data();
  const std::int16_t* const halves = bins[1].data();
  const int length = layout.length();
  for (int bin = 0; bin < length; bin += kLanes<decltype(d)>) {
    const auto sign = hn::LoadU(d, &signs[bin % 2]);
    const auto opposite = hn::LoadU(d, &signs[bin % 2 + 1]);
    const auto whole = load_block(d, wholes + layout.offset_of(bin));
    const auto half = load_block(d, halves + layout.offset_of(bin));
    hn::Store(hn::MulFixedPoint15(whole.re, sign), d, planes[0] + bin);
    hn::Store(hn::MulFixedPoint15(half.im, sign), d, planes[1] + bin);
    hn::Store(hn::MulFixedPoint15(whole.im, sign), d, planes[2] + bin);
    hn::Store(hn::MulFixedPoint15(half.re, opposite), d, planes[3] + bin);
  }
  for (std::int16_t* plane : planes) {
    std::copy_n(plane + length - CentredRows::kLead, CentredRows::kLead,
                plane - CentredRows::kLead);
    std::copy_n(plane, CentredRows::kTail, plane + length);
  }
}

// Stores a byte of each in turn, saturating, and gives their sizes. Debian's Highway narrows only
// one vector at a time.
template <class D>
HWY_INLINE auto store_in_turn(D, hn::Vec<D> whole, hn::Vec<D> half, std::int8_t* out) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_SSSE3
  const hn::Repartition<std::int8_t, D> b;
  hn::Vec<decltype(b)> packed;
  if constexpr (kLanes<D> == 32) {
    packed = {_mm512_packs_epi16(whole.raw, half.raw)};
  } else if constexpr (kLanes<D> == 16) {
    packed = {_mm256_packs_epi16(whole.raw, half.raw)};
  } else {
    packed = {_mm_packs_epi16(whole.raw, half.raw)};
  }
  alignas(16) constexpr std::int8_t kOrder[] = {0, 8,  1, 9,  2, 10, 3, 11,
                                                4, 12, 5, 13, 6, 14, 7, 15};
  hn::StoreU(hn::TableLookupBytes(packed, hn::LoadDup128(b, kOrder)), b, out);
  return hn::BitCast(hn::RebindToUnsigned<decltype(b)>(), hn::Abs(packed));
#else
  const hn::Rebind<std::int8_t, D> b;
  hn::StoreInterleaved2(hn::DemoteTo(b, whole), hn::DemoteTo(b, half), b, out);
  return hn::Max(hn::Abs(whole), hn::Abs(half));
#endif
}

HWY_FLATTEN bool rebend_parts(const CentredRows& rows, const BendFactors& factors,
                              std::span<const RowPart> parts, int first_bin, BytePlanes out) {
  using D = StripTag<std::int16_t>;
  const D d;
  const Complex<D> near{hn::Set(d, factors.re[0]), hn::Set(d, factors.im[0])};
  const Complex<D> far{hn::Set(d, factors.re[1]), hn::Set(d, factors.im[1])};
  const auto to_byte = hn::Set(d, factors.to_byte);
  const auto store = [&](hn::Vec<D> whole, hn::Vec<D> half, std::int8_t* at) HWY_ATTR {
    return store_in_turn(d, hn::MulFixedPoint15(whole, to_byte), hn::MulFixedPoint15(half, to_byte),
                         at);
  };
  const CentredRows source = rows;
  const int last_row = static_cast<int>(parts.size()) - 1;
  const auto start_of = [&](int t) { return (parts[t].first_bin + first_bin) & (source.bins - 1); };
  using Sizes = decltype(store_in_turn(d, to_byte, to_byte, nullptr));
  Sizes largest = hn::Zero(hn::DFromV<Sizes>());
  for (int t = 0; t <= last_row; ++t) {
    const int next = HWY_MIN(t + 1, last_row);
    const std::ptrdiff_t ahead =
        source.plane(next, 0, 0) + start_of(next) - (source.plane(t, 0, 0) + start_of(t));
    // In pieces that stop at the end of the band.
    for (int at = parts[t].at, end = at + parts[t].count, start = start_of(t); at != end;) {
      const int piece = HWY_MIN(end - at, RowPart::rounded_up(2 * (source.bins - start)));
      std::array<const std::int16_t*, CentredRows::kPlanes> planes{};
      for (int i = 0; i < CentredRows::kPlanes; ++i)
        planes[i] = source.plane(t, i / 2, i % 2) + start;
      const auto value = [&](int half_bin) HWY_ATTR {
        return Complex<D>{hn::LoadU(d, planes[half_bin & 1] + (half_bin >> 1)),
                          hn::LoadU(d, planes[2 + (half_bin & 1)] + (half_bin >> 1))};
      };
      for (std::ptrdiff_t to = at; to < at + piece; to += 2 * kLanes<D>) {
        // In this order, 16 registers are enough. g++ would keep a constant pair in memory.
        Complex<D> before = pinned(value(-1));
        Complex<D> half = pinned(value(1));
        Complex<D> whole = pinned(value(0));
        Complex<D> first = pinned(plus(whole, times(plus(before, half), near)));
        Complex<D> second = pinned(plus(half, times(plus(before, value(3)), far)));
        Complex<D> after = pinned(value(2));
        second = pinned(plus(second, times(plus(whole, after), near)));
        first = pinned(plus(first, times(plus(after, value(-2)), far)));
        largest = hn::Max(pinned_vector(largest), hn::Max(store(first.re, second.re, out.re + to),
                                                          store(first.im, second.im, out.im + to)));
#pragma GCC unroll 4
        for (const std::int16_t*& plane : planes) {
          // Parts are too short for the hardware to see them coming.
          __builtin_prefetch(plane + ahead);
          plane = pinned_pointer(plane + kLanes<D>);
        }
      }
      at += piece;
      start = (start + piece / 2) & (source.bins - 1);
    }
  }
  return highest_lane(hn::DFromV<Sizes>(), largest) < 127;
}

}  // namespace starsieve::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starsieve::cpu {

HWY_EXPORT(centre_bins);
HWY_EXPORT(rebend_parts);

void store_centred(const HalfBins& bins, Columns layout, const CentredRows& rows, int t) {
  HWY_DYNAMIC_DISPATCH(centre_bins)(bins, layout, rows, t);
}

bool rebend_rows(const CentredRows& rows, const BendFactors& factors,
                 std::span<const RowPart> parts, int first_bin, BytePlanes out) {
  return HWY_DYNAMIC_DISPATCH(rebend_parts)(rows, factors, parts, first_bin, out);
}

}  // namespace starsieve::cpu
#endif
