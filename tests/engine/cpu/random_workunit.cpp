#include "tests/engine/cpu/random_workunit.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <initializer_list>

#include "engine/plan/work.h"
#include "engine/synth/inject.h"
#include "engine/synth/noise.h"
#include "engine/synth/tone.h"
#include "tests/engine/small_header.h"

namespace starsieve::cpu {
namespace {

constexpr double kMostOperations = 1.5e8;  // of the exact search

class Dice : public synth::Random {
 public:
  using Random::Random;

  bool one_in(int count) { return below(count) == 0; }
  // Each octave is as likely as the next.
  double spread(double low, double high) { return low * std::pow(high / low, uniform()); }
  int whole(double low, double high) { return static_cast<int>(spread(low, high + 1)); }
  template <typename T>
  T one_of(std::initializer_list<T> choices) {
    return choices.begin()[below(std::ssize(choices))];
  }
};

// Noise never reaches the production thresholds here. It reaches the low ones now and then, and the
// lowest at once.
void draw_thresholds(Dice& dice, AnalysisSettings& s) {
  const auto draw = [&](double& threshold, double lowest, double low, double high) {
    if (dice.one_in(2)) threshold = dice.uniform(low, high);
    if (dice.one_in(25)) threshold = dice.uniform(lowest, low);
    if (dice.one_in(25)) threshold = dice.spread(100, 1e8);
  };
  draw(s.spike_thresh, 0.5, 8, 14);
  draw(s.autocorr_thresh, 0.1, 5, 10);
  draw(s.pulse_thresh, 1, 9, 16);
  draw(s.pulse_display_thresh, 0, 0.2, 1.2);
  draw(s.triplet_thresh, 1.1, 4, 7);
  draw(s.gauss_power_thresh, 0, 1.2, 3);
  draw(s.gauss_peak_power_thresh, 0, 0.5, 3);
  draw(s.gauss_chi_sq_thresh, 0.5, 1, 3);
  draw(s.gauss_null_chi_sq_thresh, 0, 1.2, 2.2);
  s.spikes_per_spectrum = dice.one_of({0, 1, 1, 1, 2, 5});
  s.autocorr_per_spectrum = dice.one_of({1, 1, 3});
  s.max_signals = dice.one_of({3, 30, 5000, 5000, 5000, 5000});
}

void draw_geometry(Dice& dice, WorkunitHeader& header) {
  AnalysisSettings& s = header.analysis;
  header.true_angle_range = dice.one_of({0.0, 0.01, 0.43, 0.43, dice.spread(0.02, 3)});
  if (dice.one_in(4)) s.pot_min_slew = 1e-4;
  if (dice.one_in(4)) s.pot_max_slew = 1;
  if (dice.one_in(2)) s.gauss_pot_length = dice.whole(4, 200);
  if (dice.one_in(4)) s.pot_t_offset = dice.uniform(0, 3);
  if (dice.one_in(4)) s.pot_overlap_factor = dice.uniform(0, 0.9);
  if (dice.one_in(4)) s.pulse_beams = dice.spread(0.1, 3);
  if (dice.one_in(3)) s.pulse_min = s.triplet_min = dice.whole(1, 16);
  if (dice.one_in(4)) s.pulse_fft_max = 0;
  if (dice.one_in(2)) s.chirp_resolution = dice.spread(0.05, 3);
  if (dice.one_in(3)) {
    s.bsmooth_chunk_size = dice.whole(16, 20000);
    s.bsmooth_boxcar_length = dice.whole(1, static_cast<double>(s.bsmooth_chunk_size));
  }
}

// One length has many rates. Mostly it is one that shares its waterfalls, or that a ladder takes.
void draw_lengths(Dice& dice, WorkunitHeader& header) {
  AnalysisSettings& s = header.analysis;
  const int octaves = std::bit_width(static_cast<std::uint64_t>(header.nsamples));
  const int octave = dice.one_of({8, 8, 9, 11, 11, 11, 12, 12, 13, -1, -1, -1});
  const int main = 1 << (octave < 0 || octave >= octaves ? dice.below(octaves) : octave);
  s.analysis_fft_lengths = main | 1 << dice.below(octaves);
  if (dice.one_in(3)) s.analysis_fft_lengths |= 1 << dice.below(octaves);
  s.chirps = {{0, s.analysis_fft_lengths}};
  s.autocorr_fftlen = dice.below(4) < (main >= 2048 ? 3 : 1) ? main : 0;
  s.autocorr_min_delay_bins = dice.one_in(3) ? dice.whole(1, main) : 0;
  for (const int length : Quantities(header).lengths) {
    add_rates(header, length, length == main ? dice.whole(8, 150) : dice.whole(1, 6) - 1);
  }
}

WorkunitHeader draw_header(Dice& dice) {
  while (true) {
    int samples = dice.one_in(8) ? dice.whole(2, 2000) : dice.whole(4096, 70000);
    if (dice.one_in(2)) samples = static_cast<int>(std::bit_floor<unsigned>(samples));
    WorkunitHeader header = small_header(synth::Motion::drifting, samples, 1);
    draw_thresholds(dice, header.analysis);
    draw_geometry(dice, header);
    draw_lengths(dice, header);
    const SearchPlan plan(header);
    double operations = plain_operations(plan, plan.schedule.steps.size());
    for (const Step& step : plan.schedule.steps) {
      operations += step.length * std::pow(plan.of(step).gaussian.points, 2);
    }
    if (operations <= kMostOperations) return header;
  }
}

// Close to their thresholds, where a margin that is too narrow shows.
void add_signals(Dice& dice, const SearchPlan& plan, std::span<Sample> samples) {
  for (const Kind kind : kKinds) {
    const Step& step = plan.schedule.steps[dice.below(std::ssize(plan.schedule.steps))];
    if (!plan.seeks(step, kind)) continue;
    synth::Injection wanted{.kind = kind,
                            .fft_len = step.length,
                            .offset = plan.header.sample_rate * dice.uniform(),
                            .drift = plan.chirp_rate(step)};
    try {
      wanted.power = synth::threshold_power(plan, wanted) * dice.uniform(0.95, 1.2);
      synth::inject(plan, wanted, samples);
    } catch (const InputError&) {
      continue;  // these settings have no room for one
    }
  }
}

std::string spoil(Dice& dice, const SearchPlan& plan, std::span<Sample> samples) {
  const std::int64_t first = dice.below(std::ssize(samples));
  const std::span<Sample> part =
      samples.subspan(first, 1 + dice.below(std::ssize(samples) - first));
  const Step& step = plan.schedule.steps[dice.below(std::ssize(plan.schedule.steps))];
  const synth::Tone tone{plan.header.sample_rate, plan.header.sample_rate * dice.uniform(),
                         plan.chirp_rate(step)};
  const auto strength = static_cast<float>(dice.spread(0.05, 3000));
  switch (dice.below(16)) {
    case 0:
    case 1:
      synth::add_tone(tone, strength, samples);
      return fmt::format("a tone of {}", strength);
    case 2:
      std::fill(part.begin(), part.end(), 0);
      return "a dropout";
    case 3:
      for (Sample& sample : part.first(part.size() / 16 + 1)) sample *= 1 + strength;
      return fmt::format("a burst of {}", strength);
    case 4:
      std::fill(samples.begin(), samples.end(), dice.one_of<Sample>({{0, 0}, {1, -1}, {1, -1}}));
      return "constant samples";
    case 5:
      std::fill(samples.begin(), samples.end(), 0);
      [[fallthrough]];
    case 6:
      for (std::size_t n = 0, gap = dice.whole(2, 3000); n < samples.size(); n += gap) {
        samples[n] += 10 * strength;
      }
      return "impulses";
    case 7:
      std::fill(samples.begin(), samples.end(), 0);
      synth::add_tone(tone, 1, part, first);
      return "a tone without noise";
    default:
      return "noise";
  }
}

}  // namespace

RandomWorkunit::RandomWorkunit(std::uint64_t seed) {
  Dice dice(seed);
  header = draw_header(dice);
  const SearchPlan plan(header);
  samples = synth::make_noise(header.nsamples, dice.bits());
  add_signals(dice, plan, samples);
  description = fmt::format("seed {}: {} samples, lengths {:#x}, {} steps, {}", seed,
                            header.nsamples, header.analysis.analysis_fft_lengths,
                            plan.schedule.steps.size(), spoil(dice, plan, samples));
}

}  // namespace starsieve::cpu
