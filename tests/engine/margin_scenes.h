// Data that need a particular margin, for the tests of both screens. tests/margins.txt says which.
#pragma once

#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <numbers>
#include <vector>

#include "engine/base/fft.h"
#include "engine/plan/search_input.h"
#include "engine/plan/shortcuts/rate_taps.h"
#include "engine/synth/noise.h"
#include "engine/synth/tone.h"
#include "tests/engine/small_header.h"

namespace starsieve {

// Flattening then scales every bin alike, and so leaves tones and ripples as they were made.
inline WorkunitHeader unflattened(WorkunitHeader header) {
  header.analysis.bsmooth_boxcar_length = header.analysis.bsmooth_chunk_size;
  return header;
}

// One lag as a function of the rate, in roots of the lags' mean. It just reaches the bar at a step.
struct LagScene {
  std::function<double(double)> size_at;  // that many rungs from the step
  std::vector<double> fractions;          // of the way between two rungs, where the step is tried
  double unseen = 0;                      // what it has more at the step, and at none of the rungs
  double edge_error = 0;

  double power() const { return std::pow(size_at(0) + unseen, 2); }
  float bar() const { return static_cast<float>(0.99 * power()); }
};

inline constexpr double kFastestLag = std::numbers::pi / kRateOversampling;  // radians a rung
inline constexpr double kThresholdLag = 4.25;

inline std::vector<double> every_twelfth() {
  std::vector<double> fractions;
  for (int i = 1; i < 12; ++i) fractions.push_back(i / 12.0);
  return fractions;
}

inline std::vector<LagScene> lags_at_their_peaks() {
  std::vector<LagScene> scenes;
  for (const double speed : {kFastestLag, 0.8 * kFastestLag, 0.0}) {
    scenes.push_back(
        {[=](double x) { return kThresholdLag * std::cos(speed * x); }, every_twelfth()});
  }
  return scenes;
}

// So strong that their error is more than a lag at the bar is allowed.
inline std::vector<LagScene> lags_in_their_dips(double highest) {
  std::vector<LagScene> scenes;
  for (const double peak : {12.0, highest}) {
    for (const double way : {-1, 1}) {
      const double start = way * std::acos(kThresholdLag / peak);
      scenes.push_back(
          {[=](double x) { return peak * std::cos(start + kFastestLag * x); }, every_twelfth()});
    }
  }
  return scenes;
}

// Two waves that nearly cancel. At the rungs and midway, the peak keeps only 0.67 of its height.
inline std::vector<LagScene> lag_with_a_sharp_peak() {
  const auto size_at = [](double x) {
    const double fast = kFastestLag * x;
    return kThresholdLag * (3.6 * std::cos(fast) - 0.4 * std::sin(fast) -
                            2.6 * std::cos(0.9 * fast) + 0.6 * std::sin(0.9 * fast));
  };
  return {{size_at, {0.25}}};
}

// Each has five deviations of its error.
inline std::vector<LagScene> lag_with_unseen_noise() {
  return {{[](double) { return 0.3; }, {0.5}, 5 * kRateNoiseError / std::numbers::sqrt2}};
}
inline std::vector<LagScene> lag_with_bins_crossing_the_edge() {
  return {{[](double) { return 3.25; }, {0.5}, 1, 0.2}};
}

inline void expect_bounded(const std::vector<LagScene>& scenes,
                           const std::function<float(const LagScene&, double)>& ceiling_of) {
  for (const LagScene& scene : scenes) {
    for (const double fraction : scene.fractions) {
      const float ceiling = ceiling_of(scene, fraction);
      EXPECT_GE(ceiling, scene.power()) << "at " << fraction;
      EXPECT_LT(ceiling, 4 * scene.power()) << "at " << fraction;
    }
  }
}

// These two are for a workunit of one spectrum. Half bins see the tones whole, and the judge's bins
// see 0.4 of each.
inline std::vector<Sample> tones_between_bins(const WorkunitHeader& header, double drift) {
  const auto length = static_cast<double>(header.nsamples);
  std::vector<Sample> samples = synth::make_noise(header.nsamples, 1);
  synth::Random random(1);
  for (int tone = 0; tone < header.nsamples / 250; ++tone) {
    const double bin = 250 * tone + 0.5 + static_cast<double>(random.below(240));
    synth::add_tone({header.sample_rate, header.sample_rate * bin / length, drift},
                    std::sqrt(24 / length), samples);
  }
  return samples;
}

// At long delays, which fade within a rung. The spectrum's ripple sweeps through them all, and so
// raises no bin by much.
inline std::vector<Sample> many_echoes(const WorkunitHeader& header, double drift) {
  constexpr double kDepth = 0.8;
  constexpr double kDelays = 100;
  const auto length = static_cast<int>(header.nsamples);
  SplitComplex spectrum(length);
  synth::Random random(1);
  for (int k = 0; k < length; ++k) {
    const double delay = length / 2.0 - 10 - kDelays * k / (2 * length);
    const double power = 1 + kDepth * std::cos(std::numbers::pi * k * delay / length);
    const Sample noise = random.noise();
    spectrum.re[k] = std::sqrt(power) * noise.real();
    spectrum.im[k] = std::sqrt(power) * noise.imag();
  }
  const SplitComplex series = AnyLengthFft(length).transform(spectrum);
  std::vector<Sample> samples(length);
  for (int n = 0; n < length; ++n) samples[n] = Sample(series.re[n], series.im[n]);
  synth::mix_tone({header.sample_rate, 0, drift}, samples, 0);
  return samples;
}

// Beside this tone, single precision keeps about one digit of the noise. Noise has triplets here.
inline SearchInput noise_beside_a_blinding_tone() {
  WorkunitHeader header = unflattened(small_header(synth::Motion::tracking, 32768, 512));
  header.analysis.pulse_fft_max = 0;
  header.analysis.spike_thresh = 1000;
  header.analysis.triplet_thresh = 3.3;
  std::vector<Sample> samples = synth::make_noise(header.nsamples, 1);
  Sample tone = 6e6F;
  for (Sample& sample : samples) sample += tone *= Sample(0, 1);
  return {header, samples};
}

}  // namespace starsieve
