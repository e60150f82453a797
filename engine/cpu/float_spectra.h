// Power spectra in single precision at a step's own rate, and the spikes and autocorrelations in
// them. Whatever a shortcut suspects is rechecked here.
#pragma once

#include "engine/cpu/nominations.h"

namespace starsieve::cpu {

inline constexpr int kShortestAutocorr = 2 * kShortestFourStep;

class FloatSpectra {
 public:
  explicit FloatSpectra(const Context& context) : context_(context) {}

  // How many spectra `compute` makes at once.
  static int together(int length) { return length < kShortestFourStep ? kBlock : 1; }
  void compute(std::uint32_t step, int first_t, float* power);

  // These three return whether the spectrum may report.
  bool check_spikes(std::uint32_t step, int t, const float* power);
  bool check_autocorrs(std::uint32_t step, int t, const float* power);
  // Computes one spectrum, and checks it.
  bool recheck(std::uint32_t step, int t, bool spikes, bool autocorrs);

 private:
  const float* squared_cosine_transform(const float* power, int length, float mean);

  Context context_;
  Buffer<float> samples_;
  Buffer<float> spectrum_;
  Buffer<float> scratch_;
  Buffer<float> power_;
};

}  // namespace starsieve::cpu
