#include "tests/sensitivity/stretch.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <stdexcept>

#include "engine/plan/shortcuts/coarse_rates.h"
#include "engine/plan/shortcuts/shift_taps.h"

namespace starsieve::sensitivity {
namespace {

constexpr double kHighestRate = 110;  // Hz/s
constexpr std::size_t kMostInGroup = 500;

std::uint32_t first_step_from(const SearchPlan& plan, double rate) {
  const std::vector<Step>& steps = plan.schedule.steps;
  const auto found = std::find_if(steps.begin(), steps.end(),
                                  [&](const Step& step) { return plan.chirp_rate(step) >= rate; });
  if (found == steps.end()) throw std::invalid_argument("no step has so high a rate");
  return found - steps.begin();
}

// The other lengths stay in analysis_fft_lengths, so that the rates are those of a whole search.
WorkunitHeader header_of(const Scene& scene) {
  WorkunitHeader header = synth::make_header(scene.motion);
  AnalysisSettings& settings = header.analysis;
  settings.max_signals = 1'000'000;
  settings.spike_thresh *= scene.thresholds;
  settings.pulse_thresh *= scene.thresholds;
  settings.triplet_thresh *= scene.thresholds;
  settings.chirps = {{kHighestRate, scene.length}};

  const SearchPlan whole(header);
  const std::vector<Step>& steps = whole.schedule.steps;
  const std::size_t a_side = scene.steps > 0
                                 ? scene.steps
                                 : make_rate_groups(whole, make_rate_runs(whole).front().steps,
                                                    kMostInGroup, kWaterfallTaps.most_bend)[0]
                                       .steps.size();
  const std::size_t end = first_step_from(whole, scene.rate) + 2 * a_side * scene.rounds;
  if (end >= steps.size()) throw std::invalid_argument("the steps run past the highest rate");
  settings.chirps[0].chirp_limit =
      (whole.chirp_rate(steps[end - 2]) + whole.chirp_rate(steps[end])) / 2;

  // Room between the noise and the threshold, for the contestants to stand in.
  if (scene.place == Place::contest) {
    settings.spike_thresh *= 1.4;
    settings.autocorr_thresh *= 1.4;
    settings.gauss_peak_power_thresh *= 1.6;
    settings.pulse_thresh *= 1.7;
  }
  return header;
}

// Spikes come from the nearest even rung, so odd ones are worst. Lags are interpolated worst midway
// between rungs, and their gate looks at every half rung, which leaves the quarters.
std::uint32_t hardest_on_ladder(const SearchPlan& plan, const Scene& scene,
                                std::span<const std::uint32_t> steps, synth::Random& random) {
  const Kind kind = scene.kind;
  const RateRun run{.length = plan.schedule.steps[steps[0]].length, .steps = {}};
  const RateLadder ladder(plan, run);
  const double period = kind == Kind::spike ? 2 : 1;
  double wanted = kind == Kind::spike ? 1 : 0.25 * static_cast<double>(1 + random.below(3));
  if (random.below(3) == 0) wanted = random.uniform(0, period);
  if (scene.place == Place::slow_lags) wanted = 0.5;
  const auto distance = [&](std::uint32_t step) {
    return std::abs(std::remainder(ladder.height_of(step) - wanted, period));
  };
  return *std::min_element(steps.begin(), steps.end(),
                           [&](auto a, auto b) { return distance(a) < distance(b); });
}

}  // namespace

Stretch::Stretch(const Scene& scene)
    : plan(header_of(scene)),
      first_step(first_step_from(plan, scene.rate)),
      round_steps((plan.schedule.steps.size() - first_step) / scene.rounds) {}

SearchState Stretch::starting_state(const Scene& scene) const {
  SearchState state;
  state.next_step = first_step;
  state.gaussian_fitted = true;
  for (const Kind kind : kKinds) {
    if (kind == scene.kind && scene.place == Place::contest) continue;
    state.reported[kind] = 1;
    state.best[kind] = BestSignal{.signal = {}, .score = 1e9F};
  }
  return state;
}

std::vector<std::uint32_t> Stretch::hard_steps(const Scene& scene, int round,
                                               synth::Random& random) const {
  std::array<std::vector<std::uint32_t>, 2> sides;
  for (std::uint32_t i = 0; i < round_steps; ++i) {
    const std::uint32_t step = first_step + round * round_steps + i;
    if (plan.seeks(plan.schedule.steps[step], scene.kind)) sides[i % 2].push_back(step);
  }
  if (sides[0].empty()) throw std::invalid_argument("these steps do not seek that kind");

  const LengthPlan& shape = plan.of_length(scene.length);
  const std::size_t size = sides[0].size();
  // The ends of a group are furthest from the rate that its waterfall is made at.
  const std::array<std::size_t, 3> in_group = {0, size - 1, random.bits() % size};
  // Two signals in one row would hide each other, so each spectrum's are spread over the ladder.
  const int in_slot = scene.alone ? 2 : 2 * shape.spectra;
  const std::size_t slots = std::min<std::size_t>((scene.count - 1) / in_slot + 1, size);
  std::vector<std::uint32_t> steps;
  for (int i = 0; i < scene.count; ++i) {
    const std::span<const std::uint32_t> side = sides[i % 2];
    const std::size_t slot = i / in_slot % slots;
    if (!shape.has_series()) {
      steps.push_back(
          hardest_on_ladder(plan, scene, side.subspan(slot * size / slots, size / slots), random));
    } else if (scene.alone) {
      steps.push_back(side[slot * (size - 1) / std::max<std::size_t>(slots - 1, 1)]);
    } else {
      steps.push_back(side[in_group[random.below(3)]]);
    }
  }
  return steps;
}

}  // namespace starsieve::sensitivity
