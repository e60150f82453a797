// The passes of the screen's transforms. Highway includes this once for each target.
#if defined(STARSIEVE_PASSES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef STARSIEVE_PASSES_INL_H
#undef STARSIEVE_PASSES_INL_H
#else
#define STARSIEVE_PASSES_INL_H
#endif

#include "engine/cpu/kernels/butterfly-inl.h"
#include "engine/cpu/kernels/fft_plan.h"

HWY_BEFORE_NAMESPACE();
namespace starsieve::cpu::HWY_NAMESPACE {

// 32 bytes at most: a square of wider vectors would not fit the registers when transposed.
template <typename T>
using FftTag = hn::CappedTag<T, 32 / sizeof(T)>;

// One pass down a column, which get(at, further) reads at the sum of those offsets. Twiddles are by
// lane or not, as in fft_plan.h. The other flags are the butterfly's.
template <int kRadix, bool kHasRoom, bool kByLane, bool kPadded = false, typename T, typename Get>
HWY_INLINE void twiddled_pass(const T* twiddles, int rows, int span, Get get, T* out) {
  const FftTag<T> d;
  const std::size_t stride = span / kRadix * kBlockSize;
  const std::size_t end = rows * kBlockSize;
  constexpr int kButterflySize = kByLane ? kRadix * kBlockSize : 4 * (kRadix - 1);
  const auto size = hn::Set(d, twiddles[0]);
  // In the order of memory: rows a power of two apart would share a set of the cache.
  for (std::size_t first = 0; first < end; first += kRadix * stride) {
    const T* w = twiddles;
    for (std::size_t row = first; row < first + stride; row += kBlockSize, w += kButterflySize) {
      for (std::size_t lane = 0; lane < kBlock; lane += kLanes<FftTag<T>>) {
        const std::size_t at = row + lane;
        const auto twiddled = [&](int q, const Complex<FftTag<T>>& y) HWY_ATTR {
          if (q == 0) return scaled(y, size);
          if (kByLane) return times(y, pinned(load_block(d, w + q * kBlockSize + lane)));
          return times(y, {spread(d, w + 4 * (q - 1)), spread(d, w + 4 * (q - 1) + 2)});
        };
        butterfly<kRadix, kHasRoom, kPadded>([&](int j) HWY_ATTR { return get(at, j * stride); },
                                             [&](int q, const auto& y) HWY_ATTR {
                                               store_block(twiddled(q, y), out + at + q * stride);
                                             });
      }
    }
  }
}

// Calls put(from, further, to, apart, bin). `from` is where a butterfly starts, and rises steadily.
// The bin came from `further` on, and its place in order is `apart` from the butterfly's `to`.
// After each butterfly, it calls done(kRadix).
template <int kRadix, bool kHasRoom, typename T, typename Put, typename Done>
HWY_INLINE void last_pass(const std::vector<int>& first_bins, int rows, const T* in, Put put,
                          Done done) {
  const std::size_t stride = rows / kRadix * kBlockSize;
  std::size_t from = 0;
  for (const std::size_t bin : first_bins) {
    for (int lane = 0; lane < kBlock; lane += kLanes<FftTag<T>>) {
      butterfly<kRadix, kHasRoom>(
          [&](int j)
              HWY_ATTR { return load_block(FftTag<T>(), in + from + lane + j * kBlockSize); },
          [&](int q, const auto& y) HWY_ATTR {
            put(from, lane + q * kBlockSize, bin * kBlockSize + lane, q * stride, y);
          });
      done(kRadix);
    }
    from += kRadix * kBlockSize;
  }
}

// Transposes a square of as many rows as a vector has lanes. row_at(i) gives where row i starts,
// and column_at(i) where column i goes.
template <typename RowAt, typename ColumnAt>
HWY_INLINE void transpose_square(RowAt row_at, ColumnAt column_at) {
#if HWY_TARGET == HWY_SCALAR
  *column_at(0) = *row_at(0);
#else
  using T = std::remove_pointer_t<decltype(column_at(0))>;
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
    for (int i = 0; i < kSide; ++i) hn::Store(v[i], D(), column_at(first + i));
  }
#endif
}

template <typename T, typename RowAt>
HWY_INLINE void transpose_square(RowAt row_at, T* to, std::ptrdiff_t to_stride) {
  transpose_square(row_at, [=](int i) { return to + i * to_stride; });
}

// Transposes kBlock blocks, part by part.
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

}  // namespace starsieve::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
