// One bin needs only half of each stage: the sums if its next bit is 0, or else the differences.
#include <algorithm>

#include "engine/judge/kernels/vector_spectra.h"

#include "engine/base/highway_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/judge/kernels/series.cpp"
#include <hwy/foreach_target.h>

#include "engine/judge/kernels/chirp-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starsieve::judge::HWY_NAMESPACE {

// Makes each of `spectra` runs of 2 · half values into one of `half`. `out` may be `in`.
template <class D>
HWY_INLINE void keep_half(D d, Planes in, Planes w, int spectra, int half, bool odd, Planes out) {
  for (int to = 0; to < spectra * half; to += half) {
    for (int n = 0; n < half; n += kLanes<D>) {
      const Complex<D> a = load(d, in, 2 * to + n);
      const Complex<D> b = load(d, in, 2 * to + n + half);
      store(odd ? times(minus(a, b), load(d, w, half + n)) : plus(a, b), out, to + n);
    }
  }
}

// Of `count` spectra from `first_t` on, which fit room.work. The series lie `stride` apart.
void series_in_vectors(const TransformRoom& room, Planes halves, ChirpedSamples samples, int length,
                       int first_t, int count, std::span<const int> bins, double* power,
                       std::size_t stride) {
  const Planes work = room.work;
  for (int n = 0; n < count * length; n += 4 * kLanes<Wide>) {
    Complex<Wide> x[4];
    dechirp_four(samples, first_t * length + n, kLanes<Wide>, x);
    for (int i = 0; i < 4; ++i) store(x[i], work, n + i * kLanes<Wide>);
  }
  const hn::CappedTag<double, 1> single;
  for (int bin : bins) {
    Planes in = work;
    for (int half = length / 2; half > 4; half /= 2, bin /= 2, in = halves) {
      keep_half(Wide(), in, room.twiddles, count, half, bin % 2 == 1, halves);
    }
    keep_half(Quad(), in, room.twiddles, count, 4, bin % 2 == 1, halves);
    bin /= 2;
    keep_half(single, halves, room.twiddles, count, 2, bin % 2 == 1, halves);
    keep_half(single, halves, room.twiddles, count, 1, bin / 2 == 1, halves);
    for (int t = 0; t < count; ++t) power[t] = hn::GetLane(power_of(load(single, halves, t)));
    power += stride;
  }
}

}  // namespace starsieve::judge::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starsieve {
namespace judge {
HWY_EXPORT(series_in_vectors);
}

void VectorSpectra::series(const ChirpedSamples& samples, int length, int spectra,
                           std::span<const int> bins, double* power) {
  using namespace judge;
  const int together = std::max(kSamplesAtOnce / length, 1);
  const TransformRoom room = room_for(length, together * length);
  const Planes halves = planes_in(second_work_, together * length / 2);
  for (int t = 0; t < spectra; t += together) {
    const int first = std::min(t, spectra - together);  // the last run overlaps the one before
    HWY_DYNAMIC_DISPATCH(series_in_vectors)
    (room, halves, samples, length, first, together, bins, power + first, spectra);
  }
}

}  // namespace starsieve
#endif
