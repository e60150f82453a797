#include "engine/base/fft.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <utility>

#include "engine/base/phasor.h"

namespace starsieve {
namespace {

// The one butterfly: (a, b) becomes (a + b, (a - b) · w).
inline Phasor twisted_difference(double a_re, double a_im, double b_re, double b_im, double w_re,
                                 double w_im) {
  const double re = a_re - b_re;
  const double im = a_im - b_im;
  return {re * w_re - im * w_im, re * w_im + im * w_re};
}

inline void split_in_halves(double* __restrict a_re, double* __restrict a_im,
                            double* __restrict b_re, double* __restrict b_im,
                            const double* __restrict w_re, const double* __restrict w_im,
                            int half) {
  for (int n = 0; n < half; ++n) {
    const Phasor odd = twisted_difference(a_re[n], a_im[n], b_re[n], b_im[n], w_re[n], w_im[n]);
    a_re[n] += b_re[n];
    a_im[n] += b_im[n];
    b_re[n] = odd.re;
    b_im[n] = odd.im;
  }
}

// Short transforms are unrolled, as loops of one or two butterflies are mostly overhead.
template <int kLength>
inline void transform_short(double* re, double* im, const SplitComplex& twiddles) {
  if constexpr (kLength > 1) {
    constexpr int kHalf = kLength / 2;
    split_in_halves(re, im, re + kHalf, im + kHalf, &twiddles.re[kHalf], &twiddles.im[kHalf],
                    kHalf);
    transform_short<kHalf>(re, im, twiddles);
    transform_short<kHalf>(re + kHalf, im + kHalf, twiddles);
  }
}

// The bins that share their middle bits make a tile, whose rows are lines of the cache. Tiles
// change places in pairs.
void put_in_order(const Fft& fft, double* values, int length) {
  constexpr int kSide = 8;
  const int side = length >= kSide * kSide ? kSide : 1;
  const int stride = length / side;
  const int tiles = stride / side;
  using Tile = std::array<std::array<double, kSide>, kSide>;
  const auto read = [&](int tile) {
    Tile turned;
    for (int row = 0; row < side; ++row) {
      for (int i = 0; i < side; ++i) {
        turned[fft.place(i, side)][fft.place(row, side)] = values[row * stride + tile * side + i];
      }
    }
    return turned;
  };
  const auto write = [&](int tile, const Tile& rows) {
    for (int row = 0; row < side; ++row)
      std::copy_n(rows[row].begin(), side, values + row * stride + tile * side);
  };
  for (int tile = 0; tile < tiles; ++tile) {
    const int other = fft.place(tile, tiles);
    if (tile > other) continue;
    const Tile first = read(tile);
    write(tile, read(other));
    write(other, first);
  }
}

void multiply_conjugate(SplitComplex& values, const SplitComplex& by, int count) {
  for (int n = 0; n < count; ++n) {
    const double re = values.re[n] * by.re[n] + values.im[n] * by.im[n];
    values.im[n] = values.re[n] * by.im[n] - values.im[n] * by.re[n];
    values.re[n] = re;
  }
}

}  // namespace

Fft::Fft(int longest) : twiddles_(longest), reversed_(2 * longest) {
  for (int half = 1; half < longest; half *= 2) {
    for (int n = 0; n < half; ++n) {
      const Phasor w = phasor(0.5 * n / half);
      twiddles_.re[half + n] = w.re;
      twiddles_.im[half + n] = w.im;
      reversed_[2 * half + n] = 2 * reversed_[half + n];
      reversed_[3 * half + n] = 2 * reversed_[half + n] + 1;
    }
  }
}

void Fft::transform(double* re, double* im, int length) const {
  if (length == 1) return;
  if (length == 8) return transform_short<8>(re, im, twiddles_);
  const int half = length / 2;
  split_in_halves(re, im, re + half, im + half, &twiddles_.re[half], &twiddles_.im[half], half);
  transform(re, im, half);
  transform(re + half, im + half, half);
}

double Fft::power_of_bin(const double* re, const double* im, int length, int bin,
                         double* scratch_re, double* scratch_im) const {
  for (int half = length / 2; half > 0; half /= 2, bin /= 2) {
    const double* w_re = &twiddles_.re[half];
    const double* w_im = &twiddles_.im[half];
    if (bin % 2 == 0) {
      for (int n = 0; n < half; ++n) scratch_re[n] = re[n] + re[n + half];
      for (int n = 0; n < half; ++n) scratch_im[n] = im[n] + im[n + half];
    } else {
      for (int n = 0; n < half; ++n) {
        const Phasor odd =
            twisted_difference(re[n], im[n], re[n + half], im[n + half], w_re[n], w_im[n]);
        scratch_re[n] = odd.re;
        scratch_im[n] = odd.im;
      }
    }
    re = scratch_re;
    im = scratch_im;
  }
  return re[0] * re[0] + im[0] * im[0];
}

// Bluestein's identity, 2kn = k² + n² - (k - n)², makes the transform a convolution with a chirp.
AnyLengthFft::AnyLengthFft(int length)
    : length_(length),
      padded_(std::has_single_bit(static_cast<unsigned>(length))
                  ? length
                  : static_cast<int>(std::bit_ceil(2U * length))),
      fft_(padded_) {
  if (padded_ == length_) return;
  chirp_ = SplitComplex(padded_);
  for (std::int64_t n = 0; n < length; ++n) {
    const Phasor c = phasor(0.5 * static_cast<double>(n * n % (2 * length)) / length);
    chirp_.re[n] = chirp_.re[(padded_ - n) % padded_] = c.re;
    chirp_.im[n] = chirp_.im[(padded_ - n) % padded_] = c.im;
  }
  SplitComplex kernel = chirp_;
  for (double& im : kernel.im) im = -im;
  chirp_spectrum_ = in_order(std::move(kernel));
  for (double& re : chirp_spectrum_.re) re /= padded_;
  for (double& im : chirp_spectrum_.im) im /= -padded_;
}

SplitComplex AnyLengthFft::in_order(SplitComplex values) const {
  fft_.transform(values.re.data(), values.im.data(), padded_);
  put_in_order(fft_, values.re.data(), padded_);
  put_in_order(fft_, values.im.data(), padded_);
  return values;
}

SplitComplex AnyLengthFft::transform(SplitComplex values) const {
  if (padded_ == length_) return in_order(std::move(values));
  // multiply_conjugate(x, y) leaves conj(x) · y, and conjugating twice turns the transform round.
  SplitComplex work(padded_);
  for (int n = 0; n < length_; ++n) {
    work.re[n] = values.re[n];
    work.im[n] = -values.im[n];
  }
  multiply_conjugate(work, chirp_, length_);
  work = in_order(std::move(work));
  multiply_conjugate(work, chirp_spectrum_, padded_);
  work = in_order(std::move(work));
  multiply_conjugate(work, chirp_, length_);
  work.re.resize(length_);
  work.im.resize(length_);
  return work;
}

}  // namespace starsieve
