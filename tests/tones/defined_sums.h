// The tone finder's sums, made straight from their definition, for every screen to be held to.
#pragma once

#include <algorithm>
#include <complex>
#include <numbers>
#include <vector>

#include "engine/base/fft.h"
#include "engine/screen/tone_screen.h"
#include "engine/synth/headers.h"
#include "engine/synth/noise.h"

namespace starsieve::tone_tests {

inline constexpr int kLength = kShortestToneFft;

// Noise, and a drifting tone of `amplitude`, searched at 2 · highest_rate + 1 rates.
inline ToneInput tone_input(int spectra, int polarisations, int highest_rate, float amplitude) {
  WorkunitHeader header = synth::make_header(synth::Motion::tracking);
  header.nsamples = spectra * kLength;
  header.sample_rate = kLength;
  header.polarisations = polarisations;
  header.analysis.tone_fft_len = kLength;
  header.analysis.tone_max_drift = 2 * highest_rate;
  ToneInput input{TonePlan(header), synth::make_noise(header.nsamples * polarisations, spectra)};
  for (int n = 0; n < header.nsamples; ++n) {
    const double seconds = static_cast<double>(n) / kLength;
    const double turns = 30.3 * seconds + 0.7 * seconds * seconds;
    input.samples[n] += Sample(std::polar<double>(amplitude, -2 * std::numbers::pi * turns));
  }
  return input;
}

// [t][half bin]. Padding a spectrum with zeros gives its half bins.
inline std::vector<double> defined_waterfall(const ToneInput& input, int rate) {
  const TonePlan& plan = input.plan;
  const Fft fft(plan.half_bins());
  std::vector<double> powers(plan.spectra * plan.half_bins());
  for (int row = 0; row < plan.shape(); ++row) {
    const int t = row % plan.spectra;
    SplitComplex values(plan.half_bins());
    for (int i = 0; i < kLength; ++i) {
      const double spectra = t + static_cast<double>(i) / kLength;
      const std::complex<double> value =
          std::complex<double>(input.samples[row * kLength + i]) *
          std::polar(1.0, 2 * std::numbers::pi * rate * spectra * spectra);
      values.re[i] = value.real();
      values.im[i] = value.imag();
    }
    fft.transform(values.re.data(), values.im.data(), plan.half_bins());
    for (int h = 0; h < plan.half_bins(); ++h) {
      const int at = fft.place(h, plan.half_bins());
      powers[t * plan.half_bins() + h] +=
          std::norm(std::complex(values.re[at], values.im[at])) / kLength;
    }
  }
  return powers;
}

inline double defined_highest(const TonePlan& plan, const std::vector<double>& waterfall, int rate,
                              int cell) {
  double highest = 0;
  const double* powers = waterfall.data();
  const int half_bins = plan.half_bins();
  for (int slope = plan.lowest_slope(); slope < plan.lowest_slope() + plan.slopes(); ++slope) {
    double sums[kCellWidth] = {};
    for (int t = 0; t < plan.spectra; ++t) {
      const int first = plan.first_start(rate) + cell * kCellWidth + plan.column(slope, t);
      for (int i = 0; i < kCellWidth; ++i)
        sums[i] += powers[t * half_bins + ((first + i) & (half_bins - 1))];
    }
    highest = std::max(highest, *std::max_element(sums, sums + kCellWidth));
  }
  return highest;
}

}  // namespace starsieve::tone_tests
