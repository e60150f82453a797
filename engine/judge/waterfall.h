// The power of one step by time and frequency, P[t][k], computed only as far as it is asked for.
#pragma once

#include <span>
#include <vector>

#include "engine/judge/kernels/vector_spectra.h"
#include "engine/plan/search_input.h"

namespace starsieve {

// One thread's buffers. A value has the same bits whichever way it was asked for.
class Waterfall {
 public:
  explicit Waterfall(const SearchInput& input) : input_(input), kernels_(input.fft) {}

  // `bins`, ascending, are the series that will be read. `spectra_read` helps to choose the way.
  void start_step(const Step& step, std::span<const int> bins, std::size_t spectra_read = 0);
  // Lets the step's series be those of rough_series.h, where that is quicker.
  void allow_rough_series() { rough_ = true; }

  // Each stays valid until the next call of the same function.
  std::span<const double> spectrum(int t);
  std::span<const double> series(int bin);

  // Of one of the step's spectra. Valid until the next call of any function.
  std::span<const double> squared_cosine_transform(std::span<const double> spectrum);

 private:
  bool is_short() const { return length_ < VectorSpectra::kShortest; }
  void compute_spectrum(int t, double* power);
  void compute_power();

  const SearchInput& input_;
  VectorSpectra kernels_;
  int length_ = 0;
  int spectra_ = 0;
  ChirpedSamples samples_{};
  std::vector<int> bins_;
  bool whole_ = false;
  bool rough_ = false;
  bool computed_ = false;
  std::size_t stride_ = 0;
  Buffer<double> power_;  // [t][k] when whole, else [place in bins_][t]
  Buffer<double> spectrum_;
  std::vector<double> series_;
  SplitComplex short_samples_;
  std::vector<double> short_squares_;
};

}  // namespace starsieve
