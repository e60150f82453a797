// Small vector helpers that the kernels share. Highway includes this once for each target.
#if defined(STARSIEVE_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef STARSIEVE_LANES_INL_H
#undef STARSIEVE_LANES_INL_H
#else
#define STARSIEVE_LANES_INL_H
#endif

#include <hwy/highway.h>

#include "engine/cpu/kernels/layout.h"

HWY_BEFORE_NAMESPACE();
namespace starsieve::cpu::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// Vectors that never reach past a block, or past a strip's row.
template <typename T>
using BlockTag = hn::CappedTag<T, kBlock>;
template <typename T>
using StripTag = hn::CappedTag<T, kStripLanes>;

template <class D>
inline constexpr int kLanes = static_cast<int>(hn::MaxLanes(D()));

template <class D>
struct Complex {
  hn::Vec<D> re;
  hn::Vec<D> im;
};

template <class D>
HWY_INLINE Complex<D> load_block(D d, const hn::TFromD<D>* at) {
  return {hn::Load(d, at), hn::Load(d, at + kBlock)};
}

template <class D>
HWY_INLINE void store_block(const Complex<D>& value, hn::TFromD<D>* at) {
  hn::Store(value.re, D(), at);
  hn::Store(value.im, D(), at + kBlock);
}

// Changes nothing, but has the value in registers at this point. Left alone, g++ reorders long sums
// of products until it runs out of registers, and loads an operand again for each use.
template <class V>
HWY_INLINE V pinned_vector(V value) {
#if HWY_ARCH_X86 && HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128
  asm("" : "+v"(value.raw));
#endif
  return value;
}

template <class D>
HWY_INLINE Complex<D> pinned(Complex<D> value) {
#if HWY_ARCH_X86 && HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128
  asm("" : "+v"(value.re.raw), "+v"(value.im.raw));
#endif
  return value;
}

// Keeps a pointer in a register of its own. Left alone, g++ reaches it from another by an index,
// with which Intel's cores take two steps for a load and its arithmetic.
template <typename T>
HWY_INLINE T* pinned_pointer(T* pointer) {
  asm("" : "+r"(pointer));
  return pointer;
}

// Every lane gets at[0]. A 16-bit value is stored twice over, since x86 spreads 32 bits as it
// loads.
template <class D>
HWY_INLINE hn::Vec<D> spread(D d, const hn::TFromD<D>* at) {
  if constexpr (sizeof *at == 2 && kLanes < D >> 1) {
    std::int32_t pair = 0;
    hwy::CopyBytes<4>(at, &pair);
    return hn::BitCast(d, hn::Set(hn::Repartition<std::int32_t, D>(), pair));
  } else {
    return hn::Set(d, *at);
  }
}

template <class D>
HWY_INLINE Complex<D> plus(const Complex<D>& a, const Complex<D>& b) {
  return {hn::Add(a.re, b.re), hn::Add(a.im, b.im)};
}

template <class D>
HWY_INLINE Complex<D> minus(const Complex<D>& a, const Complex<D>& b) {
  return {hn::Sub(a.re, b.re), hn::Sub(a.im, b.im)};
}

// In 16 bits, a product is in units of 32768. It can outgrow them only if |b| is above 0.7.
template <bool kSaturates = false, class D>
HWY_INLINE Complex<D> times(const Complex<D>& a, const Complex<D>& b) {
  if constexpr (hwy::IsFloat<hn::TFromD<D>>()) {
    return {hn::NegMulAdd(a.im, b.im, hn::Mul(a.re, b.re)),
            hn::MulAdd(a.re, b.im, hn::Mul(a.im, b.re))};
  } else if constexpr (kSaturates) {
    return {hn::SaturatedSub(hn::MulFixedPoint15(a.re, b.re), hn::MulFixedPoint15(a.im, b.im)),
            hn::SaturatedAdd(hn::MulFixedPoint15(a.re, b.im), hn::MulFixedPoint15(a.im, b.re))};
  } else {
    return {hn::Sub(hn::MulFixedPoint15(a.re, b.re), hn::MulFixedPoint15(a.im, b.im)),
            hn::Add(hn::MulFixedPoint15(a.re, b.im), hn::MulFixedPoint15(a.im, b.re))};
  }
}

// In 16 bits it is unsigned, as it can reach 65535.
template <class D>
HWY_INLINE auto power_of(const Complex<D>& a) {
  if constexpr (hwy::IsFloat<hn::TFromD<D>>()) {
    return hn::MulAdd(a.re, a.re, hn::Mul(a.im, a.im));
  } else {
    const hn::RebindToUnsigned<D> du;
    return hn::SaturatedAdd(hn::BitCast(du, hn::MulFixedPoint15(a.re, a.re)),
                            hn::BitCast(du, hn::MulFixedPoint15(a.im, a.im)));
  }
}

// Half as many lanes as a strip's bytes have.
using Halves = hn::CappedTag<std::int16_t, HWY_MAX(kLanes<StripTag<std::uint8_t>> / 2, 1)>;

// Unsigned, and saturating. Debian's Highway narrows only one vector at a time.
template <class D>
HWY_INLINE hn::Vec<D> to_bytes([[maybe_unused]] D d, hn::Vec<Halves> lower,
                               [[maybe_unused]] hn::Vec<Halves> upper) {
  static_assert(!hwy::IsSigned<hn::TFromD<D>>());
#if HWY_TARGET == HWY_SCALAR
  return hn::DemoteTo(d, lower);
#elif HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2
  return {_mm256_permute4x64_epi64(_mm256_packus_epi16(lower.raw, upper.raw), 0xD8)};
#else
  const hn::Half<D> half;
  return hn::Combine(d, hn::DemoteTo(half, upper), hn::DemoteTo(half, lower));
#endif
}

template <class D>
HWY_INLINE LaneMask bits_of(D d, hn::Mask<D> mask) {
  std::uint8_t bytes[8] = {};
  hn::StoreMaskBits(d, mask, bytes);
  return bytes[0] | bytes[1] << 8 | bytes[2] << 16 | static_cast<LaneMask>(bytes[3]) << 24;
}

// Of unsigned lanes.
template <class D>
HWY_INLINE hn::Mask<D> at_least(D d, hn::Vec<D> a, hn::Vec<D> b) {
  return hn::Eq(hn::SaturatedSub(b, a), hn::Zero(d));
}

template <class D>
HWY_INLINE hn::TFromD<D> highest_lane(D d, hn::Vec<D> values) {
  HWY_ALIGN hn::TFromD<D> lanes[kLanes<D>];
  hn::Store(values, d, lanes);
  hn::TFromD<D> highest = lanes[0];
  for (const auto lane : lanes) highest = HWY_MAX(highest, lane);
  return highest;
}

// From 16-bit integers.
template <class D, typename T>
HWY_INLINE hn::Vec<D> load_as_floats(D d, const T* at) {
  return hn::ConvertTo(d,
                       hn::PromoteTo(hn::RebindToSigned<D>(), hn::LoadU(hn::Rebind<T, D>(), at)));
}

// Adds each lane to its own total.
template <class D>
HWY_INLINE void add_to_totals(D d, hn::Vec<D> values, float* totals) {
  const hn::CappedTag<float, kLanes<D>> df;
  HWY_ALIGN std::uint16_t lanes[kLanes<D>];
  hn::Store(values, d, lanes);
  for (int i = 0; i < kLanes<D>; i += kLanes<decltype(df)>) {
    hn::StoreU(hn::Add(hn::LoadU(df, totals + i), load_as_floats(df, lanes + i)), df, totals + i);
  }
}

}  // namespace starsieve::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
