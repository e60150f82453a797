#include "engine/cpu/kernels/fft.h"

#include "engine/base/highway_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/cpu/kernels/fft.cpp"
#include <hwy/foreach_target.h>

#include "engine/cpu/kernels/butterfly-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starsieve::cpu::HWY_NAMESPACE {

// 32 bytes at most: a square of wider vectors would not fit the registers when transposed.
template <typename T>
using FftTag = hn::CappedTag<T, 32 / sizeof(T)>;

// One pass down a column, which get(offset) reads. A pass that follows one of radix 8 has room to
// spare: see fft_plan.h.
template <int kRadix, bool kHasRoom, typename T, typename Get>
HWY_INLINE void twiddled_pass(const T* twiddles, int rows, int span, Get get, T* out) {
  const FftTag<T> d;
  const std::size_t stride = span / kRadix * kBlockSize;
  const std::size_t end = rows * kBlockSize;
  const auto size = hn::Set(d, twiddles[0]);
  // In the order of memory: rows a power of two apart would share a set of the cache.
  for (std::size_t first = 0; first < end; first += kRadix * stride) {
    const T* w = twiddles;
    for (std::size_t row = first; row < first + stride; row += kBlockSize, w += 4 * (kRadix - 1)) {
      for (std::size_t at = row; at < row + kBlock; at += kLanes<FftTag<T>>) {
        const auto put = [&](int q, const auto& y) HWY_ATTR {
          if (q == 0) return store_block(scaled(y, size), out + at);
          const T* twiddle = w + 4 * (q - 1);
          store_block(times(y, {spread(d, twiddle), spread(d, twiddle + 2)}),
                      out + at + q * stride);
        };
        butterfly<kRadix, kHasRoom>([&](int j) HWY_ATTR { return get(at + j * stride); }, put);
      }
    }
  }
}

// Calls put(from, to, bin), where `from` rises steadily and `to` is the bin's place in order.
template <int kRadix, bool kHasRoom, typename T, typename Put>
HWY_INLINE void last_pass(const ColumnFft<T>& plan, const T* in, Put put) {
  const std::size_t stride = plan.rows / kRadix * kBlockSize;
  std::size_t from = 0;
  for (const int bin : plan.first_bins) {
    for (int lane = 0; lane < kBlock; lane += kLanes<FftTag<T>>) {
      butterfly<kRadix, kHasRoom>(
          [&](int j)
              HWY_ATTR { return load_block(FftTag<T>(), in + from + lane + j * kBlockSize); },
          [&](int q, const auto& y) HWY_ATTR {
            put(from + lane + q * kBlockSize, bin * kBlockSize + lane + q * stride, y);
          });
    }
    from += kRadix * kBlockSize;
  }
}

// Multiplies by `before` first and by `after` last, unless they are null. Done within the passes,
// their loads from the outer caches overlap with arithmetic. `in` may be `work` or `out`.
template <typename T>
HWY_NOINLINE HWY_FLATTEN void column_fft(const ColumnFft<T>& plan, const T* in, const T* before,
                                         T* work, const T* after, T* out) {
  const FftTag<T> d;
  constexpr bool kFloat = hwy::IsFloat<T>();
  const int rows = plan.rows;
  const T* twiddles = plan.twiddles.data();
  const auto plain = [&](std::size_t at) HWY_ATTR { return load_block(d, in + at); };
  const auto windowed = [&](std::size_t at) HWY_ATTR {
    return times<true>(pinned(plain(at)), pinned(load_block(d, before + at)));
  };
  bool has_room = false;
  for (int span = rows; span > 8; in = work, before = nullptr) {
    const int radix = radix_for<T>(span);
    const auto cramped_pass = [&](auto get) HWY_ATTR {
      if (radix == 4) return twiddled_pass<4, false>(twiddles, rows, span, get, work);
      twiddled_pass<8, false>(twiddles, rows, span, get, work);
    };
    if (!kFloat && has_room) {
      twiddled_pass<8, true>(twiddles, rows, span, plain, work);
    } else if (!kFloat && before) {
      cramped_pass(windowed);
    } else {
      cramped_pass(plain);
    }
    has_room = radix == 8;
    span /= radix;
    twiddles += 4 * (radix - 1) * span;
  }

  const auto finish = [&](auto put) HWY_ATTR {
    if (plan.last_radix == 8) return last_pass<8, true>(plan, in, put);
    if (kFloat || has_room) return last_pass<4, true>(plan, in, put);
    last_pass<4, false>(plan, in, put);
  };
  if (after) {
    finish([&](std::size_t from, std::size_t to, const auto& y)
               HWY_ATTR { store_block(times(y, pinned(load_block(d, after + from))), out + to); });
  } else {
    finish([&](std::size_t, std::size_t to, const auto& y) HWY_ATTR { store_block(y, out + to); });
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
    column_fft(plan.first, in + start, window ? window + start : nullptr, work,
               &plan.twiddles[start], column);
    for (int row = 0; row < rows; row += kBlock) {
      transpose_blocks(column + row * kBlockSize, out + plan.output.offset(first, row));
    }
  }
  for (int first = 0; first < plan.output.width; first += kBlock) {
    T* values = out + plan.output.offset(0, first);
    column_fft<T>(plan.second, values, nullptr, work, nullptr, values);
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
  column_fft<float>(plan, column, nullptr, scratch, nullptr, column);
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
