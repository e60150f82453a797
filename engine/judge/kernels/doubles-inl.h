// Complex arithmetic in vectors of doubles, with no fused multiply-add. Highway includes this once
// for each target.
#if defined(STARSIEVE_DOUBLES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef STARSIEVE_DOUBLES_INL_H
#undef STARSIEVE_DOUBLES_INL_H
#else
#define STARSIEVE_DOUBLES_INL_H
#endif

#include <hwy/cache_control.h>
#include <hwy/highway.h>

#include <cstdint>

#include "engine/judge/kernels/vector_spectra.h"

HWY_BEFORE_NAMESPACE();
namespace starsieve::judge::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Wide = hn::CappedTag<double, VectorSpectra::kShortest / 4>;
using Quad = hn::CappedTag<double, 4>;

template <class D>
inline constexpr int kLanes = static_cast<int>(hn::MaxLanes(D()));

template <class D>
struct Complex {
  hn::Vec<D> re;
  hn::Vec<D> im;
};

// Long rows come from beyond the core's own caches, in more streams than it follows by itself. The
// address is made as a number, since it may lie past the row's end.
HWY_INLINE void fetch_ahead(const double* at) {
  constexpr std::uintptr_t kAheadBytes = 1024;
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  hwy::Prefetch(reinterpret_cast<const char*>(reinterpret_cast<std::uintptr_t>(at) + kAheadBytes));
}

HWY_INLINE void fetch_ahead(Planes planes, int at) {
  fetch_ahead(planes.re + at);
  fetch_ahead(planes.im + at);
}

template <class D>
HWY_INLINE Complex<D> load(D d, Planes from, int at) {
  return {hn::LoadU(d, from.re + at), hn::LoadU(d, from.im + at)};
}

template <class D>
HWY_INLINE Complex<D> spread(D d, Planes from, int at) {
  return {hn::Set(d, from.re[at]), hn::Set(d, from.im[at])};
}

template <class D>
HWY_INLINE void store(const Complex<D>& value, Planes to, int at) {
  hn::StoreU(value.re, D(), to.re + at);
  hn::StoreU(value.im, D(), to.im + at);
}

template <class D>
HWY_INLINE Complex<D> plus(const Complex<D>& a, const Complex<D>& b) {
  return {hn::Add(a.re, b.re), hn::Add(a.im, b.im)};
}

template <class D>
HWY_INLINE Complex<D> minus(const Complex<D>& a, const Complex<D>& b) {
  return {hn::Sub(a.re, b.re), hn::Sub(a.im, b.im)};
}

template <class D>
HWY_INLINE Complex<D> times(const Complex<D>& a, const Complex<D>& b) {
  return {hn::Sub(hn::Mul(a.re, b.re), hn::Mul(a.im, b.im)),
          hn::Add(hn::Mul(a.re, b.im), hn::Mul(a.im, b.re))};
}

template <class D>
HWY_INLINE hn::Vec<D> power_of(const Complex<D>& a) {
  return hn::Add(hn::Mul(a.re, a.re), hn::Mul(a.im, a.im));
}

}  // namespace starsieve::judge::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
