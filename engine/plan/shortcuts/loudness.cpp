#include "engine/plan/shortcuts/loudness.h"

#include <algorithm>
#include <limits>
#include <numeric>

#include "engine/plan/margin_switch.h"

namespace starsieve {

Loudness::Loudness(const SearchInput& input) : pieces_(input.flat.size() / kPiece) {
  if (input.mean_power == 0) return;
  const SplitComplex& flat = input.flat;
  std::size_t n = 0;
  for (double& power : pieces_) {
    for (const std::size_t end = n + kPiece; n < end; ++n) {
      power += flat.re[n] * flat.re[n] + flat.im[n] * flat.im[n];
    }
    power /= input.mean_power * kPiece;
  }
}

double Loudness::mean_power(int first_sample, int count) const {
  const auto first = pieces_.begin() + first_sample / kPiece;
  return std::reduce(first, first + count / kPiece) * kPiece / count;
}

double Loudness::loudest_part(int length, int t) const {
  const int part = length / margin("loud-part", kSpectrumParts, 1);
  double loudest = 0;
  for (int first = t * length; first < (t + 1) * length; first += part) {
    loudest = std::max(loudest, mean_power(first, part));
  }
  return loudest;
}

float Loudness::faintest_spectrum(int length) const {
  double faintest = std::numeric_limits<float>::max();
  for (int t = 0; t < spectra(length); ++t) {
    faintest = std::min(faintest, mean_power(t * length, length));
  }
  return static_cast<float>(faintest);
}

float Loudness::loudest_part(int length) const {
  double loudest = 0;
  for (int t = 0; t < spectra(length); ++t) loudest = std::max(loudest, loudest_part(length, t));
  return static_cast<float>(loudest);
}

float Loudness::unevenness(int length, int t) const {
  const double mean = mean_power(t * length, length);
  return mean > 0 ? static_cast<float>(loudest_part(length, t) / mean) : 1;
}

float Loudness::most_unevenness(int length) const {
  float most = 1;
  for (int t = 0; t < spectra(length); ++t) most = std::max(most, unevenness(length, t));
  return most;
}

}  // namespace starsieve
