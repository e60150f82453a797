#include "engine/judge/kernels/vector_spectra.h"

#include "engine/base/highway_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/judge/kernels/power_spectrum.cpp"
#include <hwy/foreach_target.h>

#include "engine/judge/kernels/chirp-inl.h"
#include "engine/judge/kernels/transform-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starsieve::judge::HWY_NAMESPACE {

void spectrum_in_vectors(const TransformRoom& room, ChirpedSamples samples, int length, int t,
                         double* power) {
  transform(
      room, length,
      [=](int n, Complex<Wide>(&x)[4])
          HWY_ATTR { dechirp_four(samples, t * length + n, length / 4, x); },
      [=](int bin, const Complex<Quad>& x)
          HWY_ATTR { hn::StoreU(power_of(x), Quad(), power + bin); });
}

}  // namespace starsieve::judge::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starsieve {
namespace judge {
HWY_EXPORT(spectrum_in_vectors);
}

void VectorSpectra::power_spectrum(const ChirpedSamples& samples, int length, int t,
                                   double* power) {
  using namespace judge;
  HWY_DYNAMIC_DISPATCH(spectrum_in_vectors)(room_for(length, length), samples, length, t, power);
}

}  // namespace starsieve
#endif
