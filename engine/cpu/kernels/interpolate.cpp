#include "engine/cpu/kernels/interpolate.h"

#include "engine/base/highway_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/cpu/kernels/interpolate.cpp"
#include <hwy/foreach_target.h>

#include "engine/cpu/kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starsieve::cpu::HWY_NAMESPACE {

// Each lane of `values` is two unsigned bytes, and of `factors` two signed ones. Debian's Highway
// has no such operation.
template <class D>
HWY_INLINE hn::Vec<D> byte_products(D d, hn::Vec<D> values, hn::Vec<D> factors) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_SSSE3
  if constexpr (hn::MaxLanes(d) == 32) {
    return {_mm512_maddubs_epi16(values.raw, factors.raw)};
  } else if constexpr (hn::MaxLanes(d) == 16) {
    return {_mm256_maddubs_epi16(values.raw, factors.raw)};
  } else {
    return {_mm_maddubs_epi16(values.raw, factors.raw)};
  }
#else
  const hn::RebindToUnsigned<D> du;
  const auto high = hn::BitCast(d, hn::ShiftRight<8>(hn::BitCast(du, values)));
  const auto low = hn::And(values, hn::Set(d, 255));
  return hn::Add(hn::Mul(low, hn::ShiftRight<8>(hn::ShiftLeft<8>(factors))),
                 hn::Mul(high, hn::ShiftRight<8>(factors)));
#endif
}

void pack_plane(const std::int16_t* bins, Columns layout, std::int16_t scale, std::size_t size,
                std::int16_t* plane) {
  const BlockTag<std::int16_t> d;
  const auto zero = hn::Set(d, static_cast<std::int16_t>(257 * kByteZero));
  const auto last = static_cast<std::size_t>(layout.length() - 1);
  for (std::size_t bin = 0; bin < size; bin += kLanes<decltype(d)>) {
    const auto z = load_block(d, bins + layout.offset_of(static_cast<int>(bin & last)));
    const auto re = hn::MulFixedPoint15(z.re, hn::Set(d, scale));
    const auto im = hn::MulFixedPoint15(z.im, hn::Set(d, scale));
    hn::Store(hn::Add(hn::Add(re, zero), hn::ShiftLeft<8>(im)), d, plane + bin);
  }
}

int interpolate_rows(const HalfBinRows& source, const RowRecipe* recipes, int first_bin, int strips,
                     std::size_t strip_size, std::uint16_t* out) {
  using D = StripTag<std::int16_t>;
  const D d;
  const StripTag<std::uint16_t> du;
  constexpr int kTaps = kWaterfallTaps.count;
  const std::size_t plane = source.plane_size;
  const int length = source.length;
  auto peak = hn::Zero(du);
  const std::int16_t* const values = source.values;
  const int last = source.spectra - 1;
  // Taps 0, 2 and 4 read neighbours in one plane, and taps 1 and 3 in the other.
  const auto start_of = [&](int t, unsigned tap) {
    const unsigned first = ((recipes[t].first_half_bin + 2 * first_bin) & (2 * length - 1)) + tap;
    return values + (2 * t + (first & 1)) * plane + first / 2;
  };
  std::array<const std::int16_t*, 2> next = {start_of(0, 0), start_of(0, 1)};
  for (int t = 0; t <= last; ++t) {
    const std::array<const std::int16_t*, 2> from = next;
    next = {start_of(HWY_MIN(t + 1, last), 0), start_of(HWY_MIN(t + 1, last), 1)};
    const ByteTaps& bytes = recipes[t].taps;
    Complex<D> taps[kTaps];
    for (int j = 0; j < kTaps; ++j) {
      taps[j] = {spread(d, bytes.re.factors[j].data()), spread(d, bytes.im.factors[j].data())};
    }
    const Complex<D> start{spread(d, bytes.re.start.data()), spread(d, bytes.im.start.data())};
    const auto growth = spread(d, recipes[t].growth.data());
    std::uint16_t* to = out + t * kStripLanes;
    for (int strip = 0; strip < strips; ++strip, to += strip_size) {
      // A tile's rows are too short for the hardware to see them coming.
      for (const std::int16_t* ahead : next)
        __builtin_prefetch(ahead + strip * kStripLanes + kBlock);
      for (int lane = 0; lane < kStripLanes; lane += kLanes<D>) {
        Complex<D> sum = start;
        for (int j = 0; j < kTaps; ++j) {
          const auto value =
              pinned_vector(hn::LoadU(d, from[j % 2] + strip * kStripLanes + lane + j / 2));
          sum = pinned(plus(
              sum, {byte_products(d, value, taps[j].re), byte_products(d, value, taps[j].im)}));
        }
        const auto raw =
            hn::Add(hn::MulFixedPoint15(sum.re, sum.re), hn::MulFixedPoint15(sum.im, sum.im));
        const auto power = hn::BitCast(du, hn::Add(raw, hn::MulFixedPoint15(raw, growth)));
        peak = hn::Max(peak, power);
        hn::Store(power, du, to + lane);
      }
    }
  }
  return highest_lane(du, peak);
}

}  // namespace starsieve::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starsieve::cpu {

HWY_EXPORT(pack_plane);
HWY_EXPORT(interpolate_rows);

void store_plane(const std::int16_t* bins, Columns layout, std::int16_t scale, std::size_t size,
                 std::int16_t* plane) {
  HWY_DYNAMIC_DISPATCH(pack_plane)(bins, layout, scale, size, plane);
}

int interpolate_strips(const HalfBinRows& source, const RowRecipe* recipes, int first_bin,
                       int strips, std::size_t strip_size, std::uint16_t* out) {
  return HWY_DYNAMIC_DISPATCH(interpolate_rows)(source, recipes, first_bin, strips, strip_size,
                                                out);
}

}  // namespace starsieve::cpu
#endif
