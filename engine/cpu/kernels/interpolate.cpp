#include "engine/cpu/kernels/interpolate.h"

#include "engine/base/highway_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/cpu/kernels/interpolate.cpp"
#include <hwy/foreach_target.h>

#include "engine/cpu/kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starsieve::cpu::HWY_NAMESPACE {

using Products = StripTag<std::int16_t>;

// Each lane is two signed bytes from `at` on, times the two unsigned ones of `taps`. Debian's
// Highway has no such operation.
template <class D>
HWY_INLINE hn::Vec<D> byte_products([[maybe_unused]] D d, const std::int8_t* at, hn::Vec<D> taps) {
#if HWY_TARGET == HWY_SCALAR
  return hn::Set(
      d, static_cast<std::int16_t>(at[0] * (taps.raw & 255) + at[1] * (taps.raw >> 8 & 255)));
#else
  const auto values = hn::BitCast(d, hn::LoadU(hn::Repartition<std::int8_t, D>(), at));
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_SSSE3
  if constexpr (hn::MaxLanes(d) == 32) {
    return {_mm512_maddubs_epi16(taps.raw, values.raw)};
  } else if constexpr (hn::MaxLanes(d) == 16) {
    return {_mm256_maddubs_epi16(taps.raw, values.raw)};
  } else {
    return {_mm_maddubs_epi16(taps.raw, values.raw)};
  }
#else
  const auto high = hn::BitCast(d, hn::ShiftRight<8>(hn::BitCast(hn::RebindToUnsigned<D>(), taps)));
  const auto low = hn::And(taps, hn::Set(d, 255));
  return hn::Add(hn::Mul(low, hn::ShiftRight<8>(hn::ShiftLeft<8>(values))),
                 hn::Mul(high, hn::ShiftRight<8>(values)));
#endif
#endif
}

int interpolate_rows(BytePlanes source, std::span<const RowRecipe> recipes, int strips,
                     std::size_t strip_size, std::uint16_t* out) {
  const Products d;
  const StripTag<std::uint16_t> du;
  auto peak = hn::Zero(du);
  for (const RowRecipe& recipe : recipes) {
    const auto early = spread(d, &recipe.taps[0]);
    const auto late = spread(d, &recipe.taps[2]);
    const auto square = [&](const std::int8_t* at) HWY_ATTR {
      const auto sum = hn::Add(byte_products(d, at, early), byte_products(d, at + 2, late));
      return hn::MulFixedPoint15(sum, sum);
    };
    const std::int8_t* re = source.re + recipe.at;
    const std::int8_t* im = source.im + recipe.at;
    const std::ptrdiff_t ahead =
        (&recipe == &recipes.back() ? recipe : (&recipe)[1]).at - recipe.at + kStripLanes;
    std::uint16_t* to = out;
#pragma GCC unroll 2
    for (int strip = 0; strip < strips; ++strip) {
      // A tile's rows are too short for the hardware to see them coming.
      __builtin_prefetch(re + ahead);
      __builtin_prefetch(im + ahead);
      for (int lane = 0; lane < kStripLanes; lane += kLanes<Products>) {
        const auto power = hn::BitCast(du, hn::Add(square(re + 2 * lane), square(im + 2 * lane)));
        peak = hn::Max(pinned_vector(peak), power);
        hn::Store(power, du, to + lane);
      }
      re += 2 * kStripLanes;
      im += 2 * kStripLanes;
      to += strip_size;
    }
    out += kStripLanes;
  }
  return highest_lane(du, peak);
}

}  // namespace starsieve::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starsieve::cpu {

HWY_EXPORT(interpolate_rows);

int interpolate_strips(BytePlanes source, std::span<const RowRecipe> recipes, int strips,
                       std::size_t strip_size, std::uint16_t* out) {
  return HWY_DYNAMIC_DISPATCH(interpolate_rows)(source, recipes, strips, strip_size, out);
}

}  // namespace starsieve::cpu
#endif
