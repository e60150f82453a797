// The power of one step by time and frequency, P[t][k], computed only as far as it is asked for.
#pragma once

#include <span>
#include <vector>

#include "engine/plan/search_input.h"

namespace starsieve {

// One thread's buffers. A value has the same bits whichever way it was asked for.
class Waterfall {
 public:
  explicit Waterfall(const SearchInput& input) : input_(input) {}

  // `bins`, ascending, are the series that will be read.
  void start_step(const Step& step, std::span<const int> bins);

  // Each stays valid until the next call of the same function.
  std::span<const double> spectrum(int t);
  std::span<const double> series(int bin);

 private:
  void dechirp(int first_sample, int count);
  void transform_into(double* power, int offset);
  void compute_whole();
  void compute_few_series();

  const SearchInput& input_;
  int length_ = 0;
  int spectra_ = 0;
  double chirp_turns_ = 0;
  std::vector<int> bins_;
  enum class Held { nothing, few_series, whole } held_ = Held::nothing;
  std::size_t stride_ = 0;
  SplitComplex samples_;
  SplitComplex scratch_;
  std::vector<double> power_;  // [t][k] when whole, else [place in bins_][t]
  std::vector<double> spectrum_;
  std::vector<double> series_;
};

}  // namespace starsieve
