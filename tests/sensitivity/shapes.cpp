#include "tests/sensitivity/shapes.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "engine/judge/finders.h"
#include "engine/plan/shortcuts/rate_taps.h"
#include "engine/synth/layout.h"
#include "engine/synth/tone.h"

namespace starsieve::sensitivity {
namespace {

// Each end of the range as often as all that lies between.
int often_extreme(int lowest, int highest, synth::Random& random) {
  const auto between = static_cast<int>(lowest + random.below(highest - lowest + 1));
  return std::array{lowest, highest, between}[random.below(3)];
}

// The longest delays change fastest with the rate. Short ones would fill every row of a ladder.
int hard_delay(const Scene& scene, synth::Random& random) {
  const int longest = scene.length / 2 - 1;
  if (scene.place == Place::short_delays) return often_extreme(1, 64, random);
  if (scene.place == Place::slow_lags) {
    return static_cast<int>(kSlowLagShare * longest * random.uniform(0.96, 1));
  }
  const int spread = random.below(2) == 0 ? 256 : longest * 3 / 4;
  return longest - static_cast<int>(random.below(spread));
}

// Goes through every family at every depth. In spectra.
double hard_fold_period(const FoldPlan& folds, int number, synth::Random& random) {
  const FoldFamily& family = folds.families[number % 3];
  const int p = often_extreme(family.bottom + 1, family.top, random);
  return std::ldexp(p / (family.copies - 1.0), -(number / 3 % folds.depths)) * (1 - 1e-9);
}

// The finder is tried on a model of what synth::inject makes: the points near the centre lie on a
// bell, and the rest are left as they are. 0 if that noise spoils every fit.
double least_reported_peak(const SearchPlan& plan, std::uint32_t step,
                           const synth::Injection& injection, std::span<const Sample> samples) {
  const GaussianModel& model = plan.of_length(injection.fft_len).gaussian;
  const int centre = synth::lay_out(plan, injection).centre;
  const auto distance = [&](std::size_t t) {
    return std::abs(static_cast<int>(t) / model.group - centre);
  };
  const synth::Tone bin{plan.header.sample_rate, synth::bin_offset(plan, injection),
                        static_cast<float>(injection.drift)};
  std::vector<double> series;
  std::vector<double> floor;
  for (const std::complex<double> value : synth::measure_tone(bin, injection.fft_len, samples)) {
    if (distance(series.size()) > 2 * model.half_width) floor.push_back(std::norm(value));
    series.push_back(std::norm(value));
  }
  const double usual = mean_of(floor);
  double bell_peak = 0;
  for (int d = -model.half_width; d <= model.half_width; ++d) {
    bell_peak += model.peak_scale * std::pow(model.weights[std::abs(d)], 2);
  }

  StepFindings findings(plan, step, {.gaussian_fitted = true});
  double peak = 0.9 * plan.header.analysis.gauss_peak_power_thresh;
  for (int tries = 0; tries < 200; ++tries, peak *= 1.01) {
    for (std::size_t t = 0; t < series.size(); ++t) {
      if (distance(t) > 2 * model.half_width) continue;
      series[t] = usual * (1 + peak / bell_peak * model.weights[distance(t)]);
    }
    find_gaussians(findings, 1, series);
    if (findings.reported() > 0) return peak;
  }
  return 0;
}

}  // namespace

int hard_bin(const Scene& scene, synth::Random& random) {
  const auto below = [&](int count) { return static_cast<int>(random.below(count)); };
  const auto around = [&](int edge, int spread) {
    return (edge - spread + below(2 * spread)) & (scene.length - 1);
  };
  if (scene.place == Place::band_edge) return around(scene.length / 2 * below(2), 8);
  const int any = below(scene.length);
  return below(4) == 0 ? around(any / 32 * 32, 1) : any;
}

void choose_shape(const SearchPlan& plan, const Scene& scene, int number, synth::Random& random,
                  synth::Injection& injection) {
  const LengthPlan& shape = plan.of_length(scene.length);
  const double seconds = scene.length / plan.header.sample_rate;
  if (scene.kind == Kind::autocorr) {
    injection.delay = hard_delay(scene, random) / plan.header.sample_rate;
  } else if (scene.kind == Kind::pulse) {
    injection.period = hard_fold_period(shape.folds, number, random) * seconds;
  } else if (scene.kind == Kind::triplet) {
    injection.period = often_extreme(4, shape.segments.length - 1, random) / 2.0 * seconds;
  }
}

double threshold_of(const SearchPlan& plan, std::uint32_t step, const synth::Injection& injection,
                    std::span<const Sample> samples) {
  return injection.kind == Kind::gaussian ? least_reported_peak(plan, step, injection, samples)
                                          : synth::threshold_power(plan, injection);
}

Burst choose_burst(const Scene& scene, synth::Random& random) {
  if (scene.place != Place::spectrum_edge) return {0, scene.length};
  const int samples = scene.length / scene.squeeze << random.below(2);
  return {random.below(2) == 0 ? 0 : scene.length - samples, samples};
}

void inject(const SearchPlan& plan, const Shape& shape, std::span<Sample> samples) {
  const int length = shape.injection.fft_len;
  if (shape.burst.samples == length) {
    synth::inject(plan, shape.injection, samples);
    return;
  }
  std::vector<Sample> whole(samples.begin(), samples.end());
  synth::inject(plan, shape.injection, whole);
  const float squeeze = static_cast<float>(length) / static_cast<float>(shape.burst.samples);
  for (std::size_t first = shape.burst.first; first < samples.size(); first += length) {
    for (std::size_t n = first; n < first + shape.burst.samples; ++n) {
      samples[n] += squeeze * (whole[n] - samples[n]);
    }
  }
}

}  // namespace starsieve::sensitivity
