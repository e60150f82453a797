// The butterflies of the screen's transforms. Highway includes this once for each target.
#if defined(STARSIEVE_BUTTERFLY_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef STARSIEVE_BUTTERFLY_INL_H
#undef STARSIEVE_BUTTERFLY_INL_H
#else
#define STARSIEVE_BUTTERFLY_INL_H
#endif

#include <numbers>

#include "engine/cpu/kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starsieve::cpu::HWY_NAMESPACE {

// In 16 bits these saturate, unless there is known to be room: a value that wrapped round could
// keep its energy, and go unnoticed. Saturating takes the multiplier's ports, which are the
// bottleneck.
template <bool kHasRoom = false, class V>
HWY_INLINE V add(V a, V b) {
  if constexpr (kHasRoom || hwy::IsFloat<hn::TFromV<V>>()) {
    return hn::Add(a, b);
  } else {
    return hn::SaturatedAdd(a, b);
  }
}

template <bool kHasRoom = false, class V>
HWY_INLINE V subtract(V a, V b) {
  if constexpr (kHasRoom || hwy::IsFloat<hn::TFromV<V>>()) {
    return hn::Sub(a, b);
  } else {
    return hn::SaturatedSub(a, b);
  }
}

template <class D>
struct SumAndDifference {
  Complex<D> sum;
  Complex<D> difference;
};

// a ± b
template <bool kHasRoom = false, class D>
HWY_INLINE SumAndDifference<D> both(const Complex<D>& a, const Complex<D>& b) {
  return {{add<kHasRoom>(a.re, b.re), add<kHasRoom>(a.im, b.im)},
          {subtract<kHasRoom>(a.re, b.re), subtract<kHasRoom>(a.im, b.im)}};
}

// a ± i·b
template <class D>
HWY_INLINE SumAndDifference<D> both_turned(const Complex<D>& a, const Complex<D>& b) {
  return {{subtract(a.re, b.im), add(a.im, b.re)}, {add(a.re, b.im), subtract(a.im, b.re)}};
}

// a · exp(iπ/4)
template <class D>
HWY_INLINE Complex<D> eighth_turned(const Complex<D>& a) {
  const auto by_root_half = [](hn::Vec<D> part) HWY_ATTR {
    if constexpr (hwy::IsFloat<hn::TFromD<D>>()) {
      return hn::Mul(part, hn::Set(D(), std::numbers::sqrt2_v<float> / 2));
    } else {
      return hn::MulFixedPoint15(part, hn::Set(D(), 23170));
    }
  };
  const auto re = by_root_half(a.re);
  const auto im = by_root_half(a.im);
  return {subtract(re, im), add(re, im)};
}

// Floats need no scaling.
template <class D>
HWY_INLINE Complex<D> scaled(const Complex<D>& a, hn::Vec<D> fixed_size) {
  if constexpr (hwy::IsFloat<hn::TFromD<D>>()) {
    return a;
  } else {
    return {hn::MulFixedPoint15(a.re, fixed_size), hn::MulFixedPoint15(a.im, fixed_size)};
  }
}

// Whether an input of a padded butterfly of radix 8 is 0.
constexpr bool is_padding(int input) { return input == 5 || input == 6; }

// Transforms get(0), get(1), …, and calls put(q, bin q) for each bin once all have been read.
// kHasRoom says that any two inputs add up without overflow, and kPadded that it may skip some.
template <int kRadix, bool kHasRoom, bool kPadded = false, typename Get, typename Put>
HWY_INLINE void butterfly(Get get, Put put) {
  const auto opposites = [&](int j) HWY_ATTR {
    const auto first = pinned(get(j));
    return both<kHasRoom>(first, pinned(get(j + kRadix / 2)));
  };
  const auto maybe_alone = [&](int j) HWY_ATTR {
    if constexpr (kPadded) {
      static_assert(is_padding(1 + kRadix / 2) && is_padding(kRadix / 4 + kRadix / 2));
      const auto alone = get(j);
      // Part by part, or g++ copies it through memory.
      return decltype(opposites(j)){{alone.re, alone.im}, {alone.re, alone.im}};
    } else {
      return opposites(j);
    }
  };
  const auto put_both = [&](int q, const auto& bins) HWY_ATTR {
    put(q, bins.sum);
    put(q + kRadix / 2, bins.difference);
  };
  const auto first = opposites(0);
  const auto quarter = maybe_alone(kRadix / 4);
  const auto even = both(first.sum, quarter.sum);
  const auto odd = both_turned(first.difference, quarter.difference);
  if constexpr (kRadix == 4) {
    put_both(0, even);
    put_both(1, odd);
  } else {
    const auto second = maybe_alone(1);
    const auto last = opposites(3);
    const auto other_even = both(second.sum, last.sum);
    put_both(0, both(even.sum, other_even.sum));
    put_both(2, both_turned(even.difference, other_even.difference));
    const auto other_odd = both_turned(second.difference, last.difference);
    put_both(1, both(odd.sum, eighth_turned(other_odd.sum)));
    put_both(3, both_turned(odd.difference, eighth_turned(other_odd.difference)));
  }
}

}  // namespace starsieve::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
