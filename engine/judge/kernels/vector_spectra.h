// The judge's transforms in vectors of doubles. Each value goes through the very operations of
// plain.h, so it has the same bits on every instruction set. Only the order of the values differs.
#pragma once

#include <cstddef>
#include <span>

#include "engine/base/buffer.h"
#include "engine/judge/plain.h"

namespace starsieve {

struct Planes {
  double* re;
  double* im;
};

// What a kernel works with.
struct TransformRoom {
  const Fft& fft;   // for the places of bins
  Planes twiddles;  // as Fft's
  Planes work;      // for one transform
};

// One thread's tables and buffers. Lengths are those of `fft`.
class VectorSpectra {
 public:
  // A quarter of it fills the widest vector.
  static constexpr int kShortest = 32;

  explicit VectorSpectra(const Fft& fft) : fft_(fft) {}

  // In place, and with the bins in order.
  void transform_in_order(Planes values, int length);

  // Of kShortest bins or more.
  void power_spectrum(const ChirpedSamples& samples, int length, int t, double* power);

  static constexpr bool makes_series(int length, int spectra) {
    return length >= 8 && length * spectra >= kSamplesAtOnce;
  }
  // power[i · spectra + t] is that of bins[i] in spectrum t.
  void series(const ChirpedSamples& samples, int length, int spectra, std::span<const int> bins,
              double* power);

  // Of 2 · kShortest powers or more. Valid until the next call of any function.
  std::span<const double> squared_cosine_transform(std::span<const double> power);

 private:
  // For series, short spectra are taken together, to give the loops some length.
  static constexpr int kSamplesAtOnce = 512;

  static Planes planes_in(Buffer<double>& buffer, std::size_t size);
  TransformRoom room_for(int length, int work_size);

  const Fft& fft_;
  int longest_ = 0;  // that the twiddles serve
  Buffer<double> twiddles_;
  Buffer<double> work_;
  Buffer<double> second_work_;
  Buffer<double> cosine_turns_;
};

}  // namespace starsieve
