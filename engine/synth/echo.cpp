#include "engine/synth/echo.h"

#include <algorithm>
#include <cmath>
#include <kissfft/kissfft.hh>
#include <numbers>
#include <vector>

namespace starsieve::synth {
namespace {

// The depth d at which powers times 1 + d·ripple have that autocorrelation.
double ripple_depth(std::span<const std::complex<double>> spectrum, std::span<const double> ripple,
                    double peak_power) {
  double total = 0, squares = 0, present = 0, gain = 0;
  for (std::size_t k = 0; k < spectrum.size(); ++k) {
    const double power = std::norm(spectrum[k]);
    total += power;
    squares += power * power;
    present += power * ripple[k];
    gain += power * ripple[k] * ripple[k];
  }
  // Delay 0 holds total². By Parseval's theorem, the other delays that count hold the second term.
  const auto length = static_cast<double>(spectrum.size());
  const double others = total * total + (length * squares - total * total) / 4;
  return (std::sqrt(peak_power * others / (length - peak_power)) - present) / gain;
}

}  // namespace

bool add_echo(const Tone& chirp, int delay_bin, double peak_power, std::span<Sample> samples,
              std::int64_t first) {
  const std::size_t length = samples.size();
  std::vector<Sample> dechirped(samples.begin(), samples.end());
  mix_tone({chirp.sample_rate, 0, -chirp.drift}, dechirped, first);
  std::vector<std::complex<double>> series(dechirped.begin(), dechirped.end());
  std::vector<std::complex<double>> spectrum(length);
  const kissfft<double> plus_transform(length, true);
  plus_transform.transform(series.data(), spectrum.data());

  std::vector<double> ripple(length);
  for (std::size_t k = 0; k < length; ++k) {
    ripple[k] = std::cos(std::numbers::pi * (k + 0.5) * delay_bin / length);
  }
  const double depth = ripple_depth(spectrum, ripple, peak_power);
  if (!(std::abs(depth) <= 1)) return false;

  // Conjugating before and after turns the transform into its inverse.
  for (std::size_t k = 0; k < length; ++k) {
    spectrum[k] = std::conj(spectrum[k]) * (std::sqrt(1 + depth * ripple[k]) / length);
  }
  plus_transform.transform(spectrum.data(), series.data());
  std::transform(series.begin(), series.end(), samples.begin(),
                 [](std::complex<double> value) { return Sample(std::conj(value)); });
  mix_tone(chirp, samples, first);
  return true;
}

}  // namespace starsieve::synth
