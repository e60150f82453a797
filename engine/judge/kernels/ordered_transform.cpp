#include <utility>

#include "engine/base/highway_targets.h"
#include "engine/judge/kernels/vector_spectra.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/judge/kernels/ordered_transform.cpp"
#include <hwy/foreach_target.h>

#include "engine/judge/kernels/transform-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starsieve::judge::HWY_NAMESPACE {

void transform_in_vectors(const TransformRoom& room, Planes values, int length) {
  transform(
      room, length,
      [=](int n, Complex<Wide>(&x)[4]) HWY_ATTR {
        for (int i = 0; i < 4; ++i) x[i] = load(Wide(), values, n + i * (length / 4));
      },
      [=](int bin, const Complex<Quad>& x) HWY_ATTR { store(x, values, bin); });
}

}  // namespace starsieve::judge::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starsieve {
namespace judge {
HWY_EXPORT(transform_in_vectors);
}

void VectorSpectra::transform_in_order(Planes values, int length) {
  using namespace judge;
  if (length >= 2 * kShortest) {
    return HWY_DYNAMIC_DISPATCH(transform_in_vectors)(room_for(length, length), values, length);
  }
  fft_.transform(values.re, values.im, length);
  for (int bin = 0; bin < length; ++bin) {
    const int place = fft_.place(bin, length);
    if (bin >= place) continue;
    std::swap(values.re[bin], values.re[place]);
    std::swap(values.im[bin], values.im[place]);
  }
}

}  // namespace starsieve
#endif
