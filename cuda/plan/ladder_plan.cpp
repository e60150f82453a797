#include "cuda/plan/ladder_plan.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <random>

#include "engine/plan/shortcuts/loudness.h"

namespace starsieve::gpu {
namespace {

// Shorter spectra have too few bins for the margins to be narrow.
constexpr int kShortestLadderLength = 2048;
// A rung has the traffic of nearly three plain steps, and suspects come on top.
constexpr int kFewestStepsARung = 4;
// With a part this much louder than its spectrum, the margins would make suspects of most steps.
constexpr float kMostUnevenness = 4;

int even_rung_near(int rung_below) { return rung_below + rung_below % 2; }

// Those that the steps above rungs `lowest` to `highest` need.
Rungs rungs_for(const RateLadder& ladder, const LengthPlan& shape, int lowest, int highest) {
  Rungs rungs = {lowest - kRungsBelow,  1, highest - lowest + kRateTaps, 0, 0,
                 ladder.quadratic_of(1)};
  if (!shape.autocorrs) {
    rungs.first = even_rung_near(lowest);
    rungs.stride = 2;
    rungs.count = (even_rung_near(highest) - rungs.first) / 2 + 1;
  }
  return rungs;
}

}  // namespace

LadderPlanner::LadderPlanner(const SearchInput& input, int most_steps)
    : plan_(input.plan), most_steps_(most_steps), runs_(make_rate_runs(plan_)) {
  std::erase_if(runs_, [&](const RateRun& run) { return !can_climb(run); });
  const Loudness loudness(input);
  for (const RateRun& run : runs_)
    loudest_parts_[run.length] = loudness.most_unevenness(run.length);
  std::erase_if(runs_,
                [&](const RateRun& run) { return loudest_part(run.length) > kMostUnevenness; });
  for (const RateRun& run : runs_) lengths_ |= run.length;
  if (!runs_.empty()) spike_taps_.emplace(kSpikeTaps);
}

// A row takes twice its length for the half bins, and as much again for the ripple.
int LadderPlanner::most_rows(int length) const {
  return most_steps_ * plan_.of_length(length).spectra / 4;
}

// So that at long lengths even one rung is spread over a large card.
int LadderPlanner::fewest_spectra(const LengthPlan& shape) const {
  constexpr int kLeastGroupSamples = 1 << 18;
  return shape.length < kLongLength
             ? 1
             : std::clamp(kLeastGroupSamples / shape.length, 1, shape.spectra);
}

bool LadderPlanner::can_climb(const RateRun& run) const {
  const LengthPlan& shape = plan_.of_length(run.length);
  if (shape.has_series() || !shape.spikes || shape.length < kShortestLadderLength) return false;
  const RateLadder ladder(plan_, run);
  // The bins that cross the band's edge from one rung to the next have to be few.
  const bool edge_is_narrow = 128 * shape.spectra <= shape.length;
  return (!shape.autocorrs || edge_is_narrow) &&
         most_rows(shape.length) >= fewest_spectra(shape) * (shape.autocorrs ? 2 * kRateTaps : 1) &&
         ladder.steps_a_rung() * (shape.autocorrs ? 1 : 2) >= kFewestStepsARung;
}

bool LadderPlanner::pays(const RateLadder& ladder, std::span<const std::uint32_t> steps,
                         const Bars& bars) const {
  const LengthPlan& shape = plan_.of_length(ladder.run().length);
  if (steps.empty() || !is_above_usual_spikes(plan_, bars)) return false;
  // Likewise for autocorrelations.
  if (shape.autocorrs && bars.autocorr < 0.8 * std::log(plan_.quantities.samples)) return false;
  const Rungs rungs = rungs_for(ladder, shape, static_cast<int>(ladder.height_of(steps.front())),
                                static_cast<int>(ladder.height_of(steps.back())));
  return std::ssize(steps) >= kFewestStepsARung * rungs.count;
}

LadderPlan LadderPlanner::plan(const Batch& batch, RoughWork& rough) const {
  LadderPlan work;
  std::vector<PassPlan> lengths;
  const RateRun* longest = nullptr;
  for (const RateRun& run : runs_) {
    const RateLadder ladder(plan_, run);
    const std::span<const std::uint32_t> steps = run.within(batch.first_step, batch.end_step);
    if (!pays(ladder, steps, batch.bars)) continue;
    const int first_job = static_cast<int>(rough.jobs.size());
    if (longest == nullptr || longest->length != run.length) {
      lengths.push_back({first_job, 0, run.length});
    }
    lengths.back().steps += static_cast<int>(steps.size());
    longest = &run;
    for (const std::uint32_t step : steps) add_job(ladder, step, rough, work);
    add_climbs(ladder, first_job, work);
  }
  if (longest == nullptr) return work;
  add_probe(RateLadder(plan_, *longest), batch, rough, work);
  for (const PassPlan& climbed : lengths) {
    const bool autocorrs = plan_.of_length(climbed.length).autocorrs;
    const int spares = spares_for(batch, climbed.steps, autocorrs ? 128 : 16);
    rough.add_spares(rough.leaders, climbed, autocorrs ? 2 : 1, most_steps_);
    rough.add_spares(rough.others, climbed, spares, most_steps_);
  }
  return work;
}

void LadderPlanner::add_job(const RateLadder& ladder, std::uint32_t step, RoughWork& rough,
                            LadderPlan& work) const {
  StepJob& job = rough.jobs.emplace_back(job_of(plan_, step));
  const double height = ladder.height_of(step);
  LadderStep& place = work.steps.emplace_back();
  place.rung = static_cast<int>(height);
  job.first_taps = spike_taps_->first_entry(
      bend_of(job.chirp - ladder.quadratic_of(even_rung_near(place.rung)), ladder.run().length));
  if (!plan_.of_length(ladder.run().length).autocorrs) return;
  std::copy_n(rate_taps_.at(height - place.rung).begin(), kRateTaps, place.rate_taps);
}

// Climbs that meet along the ladder repeat some rungs, so the spectra are split first.
void LadderPlanner::add_climbs(const RateLadder& ladder, int first_job, LadderPlan& work) const {
  const LengthPlan& shape = plan_.of_length(ladder.run().length);
  const int end_job = static_cast<int>(work.steps.size());
  const auto rungs_of = [&](int first, int last) {
    return rungs_for(ladder, shape, work.steps[first].rung, work.steps[last].rung);
  };
  const int rows = most_rows(shape.length);
  const unsigned fitting = rows / rungs_of(first_job, end_job - 1).count;
  const int spectra =
      std::clamp(static_cast<int>(std::bit_floor(fitting)), fewest_spectra(shape), shape.spectra);

  for (int first = first_job, end = first; first < end_job; first = end) {
    while (end < end_job && rungs_of(first, end).count <= rows / spectra) ++end;
    Rungs rungs = rungs_of(first, end - 1);
    for (; rungs.first_spectrum < shape.spectra; rungs.first_spectrum += spectra) {
      rungs.spectra = std::min(spectra, shape.spectra - rungs.first_spectrum);
      work.climbs.push_back({{first, end - first, shape.length}, rungs});
    }
  }
}

void LadderPlanner::add_probe(const RateLadder& ladder, const Batch& batch, RoughWork& rough,
                              LadderPlan& work) const {
  const LengthPlan& shape = plan_.of_length(ladder.run().length);
  const std::span<const std::uint32_t> steps =
      ladder.run().within(batch.first_step, batch.end_step);
  std::mt19937_64 random(batch.first_step);
  const int job = static_cast<int>(rough.jobs.size());
  add_job(ladder, steps[random() % steps.size()], rough, work);
  const int t = static_cast<int>(random() % shape.spectra);
  rough.jobs[job].probe_rows[kSpike] = t;
  if (shape.autocorrs) rough.jobs[job].probe_rows[kAutocorr] = t;

  Rungs rungs = rungs_for(ladder, shape, work.steps[job].rung, work.steps[job].rung);
  rungs.spectra = fewest_spectra(shape);
  rungs.first_spectrum = std::min(t, shape.spectra - rungs.spectra);
  work.probe = {{job, 1, shape.length, false, true}, rungs};
}

}  // namespace starsieve::gpu
