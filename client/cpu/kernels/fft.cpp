#include "client/cpu/kernels/fft.h"

#include "client/cpu/kernels/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "client/cpu/kernels/fft.cpp"
#include <hwy/foreach_target.h>

#include "client/cpu/kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starsieve::cpu::HWY_NAMESPACE {

// 32 bytes at most: a square of wider vectors would not fit the registers when transposed.
template <typename T>
using FftTag = hn::CappedTag<T, 32 / sizeof(T)>;

template <class D>
HWY_INLINE Complex<D> splat(D d, const hn::TFromD<D>* twiddle) {
  return {spread(d, twiddle), spread(d, twiddle + 2)};
}

template <class D>
HWY_INLINE Complex<D> scaled(const Complex<D>& a, hn::Vec<D> fixed_size) {
  if constexpr (hwy::IsFloat<hn::TFromD<D>>()) {
    return a;
  } else {
    return {hn::MulFixedPoint15(a.re, fixed_size), hn::MulFixedPoint15(a.im, fixed_size)};
  }
}

// In 16 bits these saturate. A value that wrapped round could keep its energy, and go unnoticed.
template <class V>
HWY_INLINE V add(V a, V b) {
  if constexpr (hwy::IsFloat<hn::TFromV<V>>()) {
    return hn::Add(a, b);
  } else {
    return hn::SaturatedAdd(a, b);
  }
}

template <class V>
HWY_INLINE V subtract(V a, V b) {
  if constexpr (hwy::IsFloat<hn::TFromV<V>>()) {
    return hn::Sub(a, b);
  } else {
    return hn::SaturatedSub(a, b);
  }
}

template <class D>
HWY_INLINE Complex<D> add(const Complex<D>& a, const Complex<D>& b) {
  return {add(a.re, b.re), add(a.im, b.im)};
}

template <class D>
HWY_INLINE Complex<D> subtract(const Complex<D>& a, const Complex<D>& b) {
  return {subtract(a.re, b.re), subtract(a.im, b.im)};
}

template <class D>
struct Quartet {
  Complex<D> y0, y1, y2, y3;
};

template <class D>
HWY_INLINE Quartet<D> butterfly4(D d, const hn::TFromD<D>* in, std::size_t stride) {
  const auto a = load_block(d, in);
  const auto c = load_block(d, in + 2 * stride);
  const auto even = add(a, c);
  const auto odd = subtract(a, c);
  const auto b = load_block(d, in + stride);
  const auto e = load_block(d, in + 3 * stride);
  const auto sum = add(b, e);
  const auto turned = subtract(b, e);
  return {add(even, sum),
          {subtract(odd.re, turned.im), add(odd.im, turned.re)},
          subtract(even, sum),
          {add(odd.re, turned.im), subtract(odd.im, turned.re)}};
}

template <typename T>
HWY_INLINE void radix2_pass(const T* twiddles, int rows, const T* in, T* out) {
  const FftTag<T> d;
  const std::size_t stride = rows / 2 * kBlockSize;
  const auto size = hn::Set(d, twiddles[0]);
  for (std::size_t row = 0; row < stride; row += kBlockSize, twiddles += 4) {
    const auto w = splat(d, twiddles);
    for (std::size_t at = row; at < row + kBlock; at += kLanes<FftTag<T>>) {
      const auto a = load_block(d, in + at);
      const auto b = load_block(d, in + at + stride);
      store_block(scaled(add(a, b), size), out + at);
      store_block(times<true>(subtract(a, b), w), out + at + stride);
    }
  }
}

template <typename T>
HWY_INLINE void radix4_pass(const T* twiddles, int rows, int span, const T* in, T* out) {
  const FftTag<T> d;
  const std::size_t stride = span / 4 * kBlockSize;
  const std::size_t end = rows * kBlockSize;
  const auto size = hn::Set(d, twiddles[0]);
  // In the order of memory: rows a power of two apart would share a set of the cache.
  for (std::size_t first = 0; first < end; first += 4 * stride) {
    const T* w = twiddles;
    for (std::size_t row = first; row < first + stride; row += kBlockSize, w += 12) {
      for (int lane = 0; lane < kBlock; lane += kLanes<FftTag<T>>) {
        const auto y = butterfly4(d, in + row + lane, stride);
        T* to = out + row + lane;
        store_block(scaled(y.y0, size), to);
        store_block(times(y.y2, splat(d, w + 4)), to + 2 * stride);
        store_block(times(y.y1, splat(d, w)), to + stride);
        store_block(times(y.y3, splat(d, w + 8)), to + 3 * stride);
      }
    }
  }
}

// `in` may be `work` or `out`.
template <typename T>
HWY_NOINLINE void column_fft(const ColumnFft<T>& plan, const T* in, T* work, T* out) {
  const int rows = plan.rows;
  const T* twiddles = plan.twiddles.data();
  int span = rows;
  if (__builtin_ctz(span) % 2 == 1) {
    radix2_pass(twiddles, rows, in, work);
    twiddles += 2 * span;
    span /= 2;
    in = work;
  }
  for (; span > 4; span /= 4, in = work) {
    radix4_pass(twiddles, rows, span, in, work);
    twiddles += span / 4 * 12;
  }
  const std::size_t stride = rows / 4 * kBlockSize;
  for (const int bin : plan.first_bins) {
    for (int lane = 0; lane < kBlock; lane += kLanes<FftTag<T>>) {
      const auto y = butterfly4(FftTag<T>(), in + lane, kBlockSize);
      T* to = out + bin * kBlockSize + lane;
      store_block(y.y0, to);
      store_block(y.y1, to + stride);
      store_block(y.y2, to + 2 * stride);
      store_block(y.y3, to + 3 * stride);
    }
    in += 4 * kBlockSize;
  }
}

// Transposes a square of as many rows as a vector has lanes. row_at(i) gives where row i starts.
template <typename T, typename RowAt>
HWY_INLINE void transpose_square(RowAt row_at, T* to, std::size_t to_stride) {
#if HWY_TARGET == HWY_SCALAR
  (void)to_stride;
  *to = *row_at(0);
#else
  // Interleaving works within halves of 16 bytes. So each vector takes one half from each of two
  // rows, and both halves are transposed at once.
  using D = FftTag<T>;
  constexpr int kSide = 16 / sizeof(T);
  for (int first = 0; first < kLanes<D>; first += kSide) {
    hn::Vec<D> v[kSide];
    for (int i = 0; i < kSide; ++i) {
      if constexpr (kLanes<D> == kSide) {
        v[i] = hn::Load(D(), row_at(i));
      } else {
        const hn::Half<D> half;
        v[i] = hn::Combine(D(), hn::Load(half, row_at(i + kSide) + first),
                           hn::Load(half, row_at(i) + first));
      }
    }
    for (int round = 1; round < kSide; round *= 2) {
      hn::Vec<D> mixed[kSide];
      for (int i = 0; i < kSide / 2; ++i) {
        mixed[2 * i] = hn::InterleaveLower(D(), v[i], v[i + kSide / 2]);
        mixed[2 * i + 1] = hn::InterleaveUpper(D(), v[i], v[i + kSide / 2]);
      }
      for (int i = 0; i < kSide; ++i) v[i] = mixed[i];
    }
    for (int i = 0; i < kSide; ++i) hn::Store(v[i], D(), to + (first + i) * to_stride);
  }
#endif
}

template <bool kMayOverflow, typename T>
HWY_INLINE void multiply_blocks(const T* a, const T* b, int blocks, T* out) {
  const FftTag<T> d;
  for (int block = 0; block < blocks; ++block) {
    for (int lane = 0; lane < kBlock; lane += kLanes<FftTag<T>>) {
      const int at = block * kBlockSize + lane;
      store_block(times<kMayOverflow>(load_block(d, a + at), load_block(d, b + at)), out + at);
    }
  }
}

template <typename T>
HWY_INLINE void transpose_blocks(const T* from, T* to) {
  constexpr int kSide = kLanes<FftTag<T>>;
  for (int row = 0; row < kBlock; row += kSide) {
    for (int lane = 0; lane < kBlockSize; lane += kSide) {
      const auto row_at = [&](int i) { return from + (row + i) * kBlockSize + lane; };
      transpose_square(row_at, to + lane % kBlock * kBlockSize + lane / kBlock * kBlock + row,
                       kBlockSize);
    }
  }
}

template <typename T>
void four_step(const FourStepFft<T>& plan, const T* in, const T* window, T* out, T* scratch) {
  const int rows = plan.input.rows;
  T* work = scratch;
  T* column = scratch + (rows + 1) * kBlockSize;
  for (int first = 0; first < plan.input.width; first += kBlock) {
    const std::size_t start = plan.input.offset(0, first);
    if (window) multiply_blocks<true>(in + start, window + start, rows, work);
    column_fft(plan.first, window ? work : in + start, work, column);
    for (int row = 0; row < rows; row += kBlock) {
      T* square = column + row * kBlockSize;
      multiply_blocks<false>(square, &plan.twiddles[start + row * kBlockSize], kBlock, square);
      transpose_blocks(square, out + plan.output.offset(first, row));
    }
  }
  for (int first = 0; first < plan.output.width; first += kBlock) {
    T* values = out + plan.output.offset(0, first);
    column_fft(plan.second, values, work, values);
  }
}

void transform_floats(const FourStepFft<float>& plan, const float* in, float* out, float* scratch) {
  four_step<float>(plan, in, nullptr, out, scratch);
}

void transform_integers(const FourStepFft<std::int16_t>& plan, const std::int16_t* in,
                        const std::int16_t* window, std::int16_t* out, std::int16_t* scratch) {
  four_step(plan, in, window, out, scratch);
}

void short_spectra(const ColumnFft<float>& plan, const float* in, float* power, float* scratch) {
  const FftTag<float> d;
  constexpr int kSide = kLanes<FftTag<float>>;
  const int length = plan.rows;
  const Columns layout{1, kBlock * length};
  float* column = scratch + length * kBlockSize;
  for (int run = 0; run < kBlock; run += kSide) {
    for (int n = 0; n < length; n += kSide) {
      for (const int part : {0, kBlock}) {
        const auto row_at = [&](int i) {
          return in + layout.offset(0, (run + i) * length + n) + part;
        };
        transpose_square(row_at, column + n * kBlockSize + part + run, kBlockSize);
      }
    }
  }
  column_fft(plan, column, scratch, column);
  for (int run = 0; run < kBlock; run += kSide) {
    for (int bin = 0; bin < length; bin += kSide) {
      const auto row_at = [&](int i) { return column + (bin + i) * kBlockSize + run; };
      for (int i = 0; i < kSide; ++i) hn::Store(power_of(load_block(d, row_at(i))), d, row_at(i));
      transpose_square(row_at, power + run * length + bin, length);
    }
  }
}

}  // namespace starsieve::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starsieve::cpu {

HWY_EXPORT(transform_floats);
HWY_EXPORT(transform_integers);
HWY_EXPORT(short_spectra);

namespace {

template <typename T>
T* two_columns(Buffer<T>& scratch, Columns layout) {
  return with_room(scratch, (2 * HWY_MAX(layout.rows, layout.width) + 1) * kBlockSize);
}

}  // namespace

void transform(const FourStepFft<float>& plan, const float* in, float* out,
               Buffer<float>& scratch) {
  HWY_DYNAMIC_DISPATCH(transform_floats)(plan, in, out, two_columns(scratch, plan.input));
}

void transform(const FourStepFft<std::int16_t>& plan, const std::int16_t* in,
               const std::int16_t* window, std::int16_t* out, Buffer<std::int16_t>& scratch) {
  HWY_DYNAMIC_DISPATCH(transform_integers)(plan, in, window, out, two_columns(scratch, plan.input));
}

void short_power_spectra(const ColumnFft<float>& plan, const float* in, float* power,
                         Buffer<float>& scratch) {
  HWY_DYNAMIC_DISPATCH(short_spectra)(plan, in, power, two_columns(scratch, {plan.rows, kBlock}));
}

}  // namespace starsieve::cpu
#endif
