// Fft's butterflies, two stages to a pass. Highway includes this once for each target.
//
// The first two stages leave four transforms of a quarter of the length, one for each remainder of
// the bin by 4. Stored side by side, they are the lanes of all later stages, which then need no
// shuffle and one twiddle for a whole row. Here N = 16:
//
//     x0  x1  x2  x3     first pass,     a0 b0 c0 d0    later passes,    X0  X1  X2  X3
//     x4  x5  x6  x7     down, then      a1 b1 c1 d1    down             X8  X9  X10 X11
//     x8  x9  x10 x11    turned over     a2 b2 c2 d2    ------------>    X4  X5  X6  X7
//     x12 x13 x14 x15    ---------->     a3 b3 c3 d3                     X12 X13 X14 X15
#if defined(STARSIEVE_TRANSFORM_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef STARSIEVE_TRANSFORM_INL_H
#undef STARSIEVE_TRANSFORM_INL_H
#else
#define STARSIEVE_TRANSFORM_INL_H
#endif

#include "engine/judge/kernels/doubles-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starsieve::judge::HWY_NAMESPACE {

// These many rows are half of the first-level cache.
inline constexpr int kRowsInCache = 256;

// On values a quarter of a transform apart. The first stage has a twiddle for each of its pairs.
template <class D>
HWY_INLINE void two_stages(Complex<D> (&x)[4], const Complex<D>& w_02, const Complex<D>& w_13,
                           const Complex<D>& w_second) {
  const Complex<D> even[] = {plus(x[0], x[2]), plus(x[1], x[3])};
  const Complex<D> odd[] = {times(minus(x[0], x[2]), w_02), times(minus(x[1], x[3]), w_13)};
  x[0] = plus(even[0], even[1]);
  x[1] = times(minus(even[0], even[1]), w_second);
  x[2] = plus(odd[0], odd[1]);
  x[3] = times(minus(odd[0], odd[1]), w_second);
}

// Over `rows` rows from `first` on, as transforms of `span` rows each.
HWY_INLINE void pass_of_two_stages(Planes work, Planes w, int first, int rows, int span) {
  const Quad d;
  const int quarter = span / 4;
  for (int start = first; start < first + rows; start += span) {
    for (int n = 0; n < quarter; ++n) {
      for (int lane = 0; lane < 4; lane += kLanes<Quad>) {
        const int at = 4 * (start + n) + lane;
        Complex<Quad> x[4];
        for (int i = 0; i < 4; ++i) x[i] = load(d, work, at + i * span);
        two_stages(x, spread(d, w, 2 * quarter + n), spread(d, w, 3 * quarter + n),
                   spread(d, w, quarter + n));
        for (int i = 0; i < 4; ++i) store(x[i], work, at + i * span);
      }
    }
  }
}

// The odd stage out, of transforms of 8 rows.
HWY_INLINE void pass_of_one_stage(Planes work, Planes w, int first, int rows) {
  const Quad d;
  for (int start = first; start < first + rows; start += 8) {
    for (int n = 0; n < 4; ++n) {
      for (int lane = 0; lane < 4; lane += kLanes<Quad>) {
        const int at = 4 * (start + n) + lane;
        const Complex<Quad> a = load(d, work, at);
        const Complex<Quad> b = load(d, work, at + 16);
        store(plus(a, b), work, at);
        store(times(minus(a, b), spread(d, w, 4 + n)), work, at + 16);
      }
    }
  }
}

// All stages but the last two. Depth first, so that each part is finished while it is in the cache.
inline void middle_passes(Planes work, Planes w, int first, int rows) {
  if (rows > kRowsInCache) {
    pass_of_two_stages(work, w, first, rows, rows);
    for (int i = 0; i < 4; ++i) middle_passes(work, w, first + i * rows / 4, rows / 4);
    return;
  }
  int span = rows;
  for (; span > 8; span /= 4) pass_of_two_stages(work, w, first, rows, span);
  if (span == 8) pass_of_one_stage(work, w, first, rows);
}

// Of transforms of 4 rows, whose twiddles are 1 and i. They are taken in the order of their bins,
// since scattered loads can be fetched ahead, where scattered stores would stall.
template <typename Emit>
HWY_INLINE void last_pass(const TransformRoom& room, int length, Emit emit) {
  constexpr int kAhead = 8;
  const Quad d;
  const Planes work = room.work;
  const int rows = length / 4;
  for (int row = 0; row < rows / 4; ++row) {
    const int start = room.fft.place(row, rows);
    const int later = 4 * room.fft.place((row + kAhead) & (rows / 4 - 1), rows);
    for (const double* plane : {work.re, work.im}) {
      hwy::Prefetch(plane + later);
      hwy::Prefetch(plane + later + 8);
    }
    for (int lane = 0; lane < 4; lane += kLanes<Quad>) {
      Complex<Quad> x[4];
      for (int i = 0; i < 4; ++i) x[i] = load(d, work, 4 * (start + i) + lane);
      const Complex<Quad> even[] = {plus(x[0], x[2]), plus(x[1], x[3])};
      const Complex<Quad> odd[] = {minus(x[0], x[2]),
                                   {hn::Sub(x[3].im, x[1].im), hn::Sub(x[1].re, x[3].re)}};
      const int bin = 4 * row + lane;
      emit(bin, plus(even[0], even[1]));
      emit(bin + length / 4, plus(odd[0], odd[1]));
      emit(bin + length / 2, minus(even[0], even[1]));
      emit(bin + length / 4 * 3, minus(odd[0], odd[1]));
    }
  }
}

// load_four(n, x) sets x[i] to the values from n + i · length / 4 on. emit(k, X) takes the bins
// from k on.
template <typename LoadFour, typename Emit>
HWY_INLINE void transform(const TransformRoom& room, int length, LoadFour load_four, Emit emit) {
  const Wide d;
  const int quarter = length / 4;
  const Planes w = room.twiddles;
  const Planes work = room.work;
  for (int n = 0; n < quarter; n += kLanes<Wide>) {
    Complex<Wide> x[4];
    for (int i = 1; i < 4; ++i) fetch_ahead(w, i * quarter + n);
    load_four(n, x);
    two_stages(x, load(d, w, 2 * quarter + n), load(d, w, 3 * quarter + n),
               load(d, w, quarter + n));
    hn::StoreInterleaved4(x[0].re, x[2].re, x[1].re, x[3].re, d, work.re + 4 * n);
    hn::StoreInterleaved4(x[0].im, x[2].im, x[1].im, x[3].im, d, work.im + 4 * n);
  }
  middle_passes(work, w, 0, quarter);
  last_pass(room, length, emit);
}

}  // namespace starsieve::judge::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
