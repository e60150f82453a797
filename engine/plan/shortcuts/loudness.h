// How the samples' power is spread over time. No chirp changes that.
#pragma once

#include <vector>

#include "engine/plan/search_input.h"

namespace starsieve {

// Taps fit worst at the ends of a spectrum, so their error goes with the power of its loudest
// part, and not with its mean. docs/margins.md derives the number of parts.
inline constexpr int kSpectrumParts = 16;

// All are mean powers, in units of that of all the samples. Lengths are kShortest or more.
class Loudness {
 public:
  static constexpr int kShortest = 256;

  explicit Loudness(const SearchInput& input);

  float faintest_spectrum(int length) const;
  // In any spectrum.
  float loudest_part(int length) const;

  // These two are in units of the spectrum's own mean.
  float unevenness(int length, int t) const;
  float most_unevenness(int length) const;

 private:
  int spectra(int length) const { return static_cast<int>(pieces_.size()) / (length / kPiece); }
  double mean_power(int first_sample, int count) const;
  double loudest_part(int length, int t) const;

  static constexpr int kPiece = kShortest / kSpectrumParts;
  std::vector<double> pieces_;
};

}  // namespace starsieve
