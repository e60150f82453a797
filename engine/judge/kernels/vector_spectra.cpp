#include "engine/judge/kernels/vector_spectra.h"

#include "engine/base/phasor.h"

namespace starsieve {

// Planes that lay a power of two apart would share their sets of the cache.
Planes VectorSpectra::planes_in(Buffer<double>& buffer, std::size_t size) {
  constexpr std::size_t kGap = 264;
  double* re = with_room(buffer, 2 * size + kGap);
  return {re, re + size + kGap};
}

TransformRoom VectorSpectra::room_for(int length, int work_size) {
  if (length > longest_) {
    const Planes twiddles = planes_in(twiddles_, length);
    for (int half = 1; half < length; half *= 2) {
      for (int n = 0; n < half; ++n) {
        const Phasor w = phasor(0.5 * n / half);
        twiddles.re[half + n] = w.re;
        twiddles.im[half + n] = w.im;
      }
    }
    longest_ = length;
  }
  return {fft_, planes_in(twiddles_, longest_), planes_in(work_, work_size)};
}

}  // namespace starsieve
