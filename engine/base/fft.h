// The judge's transform: X[k] = Σ x[n] · exp(+2πi·kn/N), unscaled, in double precision.
//
// It is written here rather than taken from a library for the sake of power_of_bin, which gives one
// bin in linear time with the very bits of the whole transform. A result therefore does not depend
// on how many series of a step a screen happened to nominate.
#pragma once

#include <cstddef>
#include <vector>

namespace starsieve {

struct SplitComplex {
  explicit SplitComplex(std::size_t size = 0) : re(size), im(size) {}
  std::size_t size() const { return re.size(); }

  std::vector<double> re;
  std::vector<double> im;
};

// Lengths are powers of two, up to the one given at construction.
class Fft {
 public:
  explicit Fft(int longest);

  // In place. Bin k ends up at place(k, length).
  void transform(double* re, double* im, int length) const;
  int place(int bin, int length) const { return reversed_[length + bin]; }

  // |X[bin]|². The scratch arrays hold length / 2 values each.
  double power_of_bin(const double* re, const double* im, int length, int bin, double* scratch_re,
                      double* scratch_im) const;

 private:
  SplitComplex twiddles_;      // [h + n] = exp(2πi · n / 2h), for each power of two h
  std::vector<int> reversed_;  // [length + k] = k with its bits reversed
};

// The same transform at any length, with the bins in order.
class AnyLengthFft {
 public:
  explicit AnyLengthFft(int length);
  SplitComplex transform(SplitComplex values) const;

 private:
  SplitComplex in_order(SplitComplex values) const;

  int length_;
  int padded_;
  Fft fft_;
  SplitComplex chirp_;
  SplitComplex chirp_spectrum_;
};

}  // namespace starsieve
