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
  std::int16_t* const re = rows.plane(t, 0);
  std::int16_t* const im = rows.plane(t, 1);
  for (int bin = 0; bin < layout.length(); bin += kLanes<decltype(d)>) {
    const auto sign = hn::LoadU(d, &signs[bin % 2]);
    const auto opposite = hn::LoadU(d, &signs[bin % 2 + 1]);
    const auto whole = load_block(d, &bins[0][layout.offset_of(bin)]);
    const auto half = load_block(d, &bins[1][layout.offset_of(bin)]);
    hn::StoreInterleaved2(hn::MulFixedPoint15(whole.re, sign), hn::MulFixedPoint15(half.im, sign),
                          d, re + 2 * bin);
    hn::StoreInterleaved2(hn::MulFixedPoint15(whole.im, sign),
                          hn::MulFixedPoint15(half.re, opposite), d, im + 2 * bin);
  }
  for (std::int16_t* plane : {re, im}) {
    std::copy_n(plane + rows.half_bins - CentredRows::kLead, CentredRows::kLead,
                plane - CentredRows::kLead);
    std::copy_n(plane, CentredRows::kTail, plane + rows.half_bins);
  }
}

// A template, so that only the branch that suits the width of D is compiled.
template <class D>
HWY_INLINE bool rebend_with(const CentredRows& rows, const BendFactors& factors,
                            std::span<const RowPart> parts, int first_bin, BytePlanes out) {
  using Bytes = StripTag<std::int8_t>;
  const Bytes b;
  const StripTag<std::uint8_t> bu;
  const D d;
  const Complex<D> near{hn::Set(d, factors.re[0]), hn::Set(d, factors.im[0])};
  const Complex<D> far{hn::Set(d, factors.re[1]), hn::Set(d, factors.im[1])};
  const auto to_byte = hn::Set(d, factors.to_byte);
  const auto bent = [&](const std::int16_t* re, const std::int16_t* im) HWY_ATTR {
    const auto value = [&](int j) HWY_ATTR {
      return Complex<D>{hn::LoadU(d, re + j), hn::LoadU(d, im + j)};
    };
    auto sum = pinned(plus(value(0), times(plus(value(-1), value(1)), near)));
    sum = plus(sum, times(plus(value(-2), value(2)), far));
    return pinned<D>({hn::MulFixedPoint15(sum.re, to_byte), hn::MulFixedPoint15(sum.im, to_byte)});
  };
  const int last_row = static_cast<int>(parts.size()) - 1;
  const auto start_of = [&](int t) {
    return (parts[t].first_half_bin + 2 * first_bin) & (rows.half_bins - 1);
  };
  auto largest = hn::Zero(bu);
  for (int t = 0; t <= last_row; ++t) {
    const int next = HWY_MIN(t + 1, last_row);
    const std::ptrdiff_t ahead =
        rows.plane(next, 0) + start_of(next) - (rows.plane(t, 0) + start_of(t));
    // In pieces that stop at the end of the band.
    for (int at = parts[t].at, end = at + parts[t].count, start = start_of(t); at != end;) {
      const int piece = HWY_MIN(end - at, RowPart::rounded_up(rows.half_bins - start));
      const std::int16_t* re = rows.plane(t, 0) + start;
      const std::int16_t* im = rows.plane(t, 1) + start;
      for (std::ptrdiff_t to = at; to != at + piece; to += kLanes<Bytes>) {
        // Parts are too short for the hardware to see them coming.
        __builtin_prefetch(re + ahead);
        __builtin_prefetch(im + ahead);
        const Complex<D> lower = bent(re, im);
        hn::Vec<Bytes> re_bytes;
        hn::Vec<Bytes> im_bytes;
        if constexpr (kLanes<D> == kLanes<Bytes>) {
          re_bytes = hn::DemoteTo(b, lower.re);
          im_bytes = hn::DemoteTo(b, lower.im);
        } else {
          const Complex<D> upper = bent(re + kLanes<D>, im + kLanes<D>);
          re_bytes = to_bytes(b, lower.re, upper.re);
          im_bytes = to_bytes(b, lower.im, upper.im);
        }
        hn::Store(re_bytes, b, out.re + to);
        hn::Store(im_bytes, b, out.im + to);
        largest = hn::Max(pinned_vector(largest), hn::Max(hn::BitCast(bu, hn::Abs(re_bytes)),
                                                          hn::BitCast(bu, hn::Abs(im_bytes))));
        re = pinned_pointer(re + kLanes<Bytes>);
        im = pinned_pointer(im + kLanes<Bytes>);
      }
      at += piece;
      start = (start + piece) & (rows.half_bins - 1);
    }
  }
  return highest_lane(bu, largest) < 127;
}

HWY_FLATTEN bool rebend_parts(const CentredRows& rows, const BendFactors& factors,
                              std::span<const RowPart> parts, int first_bin, BytePlanes out) {
  return rebend_with<StripTag<std::int16_t>>(rows, factors, parts, first_bin, out);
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
