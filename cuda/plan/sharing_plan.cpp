#include "cuda/plan/sharing_plan.h"

#include <algorithm>
#include <array>
#include <random>

#include "engine/plan/shortcuts/loudness.h"

namespace starsieve::gpu {
namespace {

// A source has the traffic of two or three plain steps.
constexpr int kFewestInGroup = 6;

// The error of the taps follows the loudest part of a spectrum. Beside a burst, or in a dropout, it
// would make a suspect of every step.
std::optional<PowerError> error_of_sharing(const Loudness& loudness, int length) {
  constexpr double kLoudest = 4;
  constexpr double kFaintest = 0.25;
  const float loudest = loudness.loudest_part(length);
  if (loudest > kLoudest || loudness.faintest_spectrum(length) < kFaintest) return std::nullopt;
  return PowerError::of_taps(kWaterfallTaps.error, loudest, kHighestSourcePeak);
}

}  // namespace

SharingPlanner::SharingPlanner(const SearchInput& input, const Sizing& sizing, int most_steps)
    : plan_(input.plan), sizing_(sizing), most_steps_(most_steps), runs_(make_rate_runs(plan_)) {
  const Loudness loudness(input);
  for (const RateRun& run : runs_) {
    const LengthPlan& shape = plan_.of_length(run.length);
    if (run.sign < 0 || !shape.has_series() || shape.autocorrs || run.length < kShortestShared ||
        std::ssize(run.steps) < kFewestInGroup) {
      continue;
    }
    if (const auto error = error_of_sharing(loudness, run.length)) errors_[run.length] = *error;
  }
  if (!errors_.empty()) taps_.emplace(kWaterfallTaps);
}

std::vector<SharePlan> SharingPlanner::plan(const Batch& batch, RoughWork& work) const {
  std::vector<SharePlan> shares;
  if (!is_above_usual_spikes(plan_, batch.bars)) return shares;
  std::mt19937_64 random(batch.first_step);
  for (const auto& [length, error] : errors_) {
    if (plan_.of_length(length).gaussians && !batch.bars.gaussian_fitted) continue;
    const std::size_t first = shares.size();
    for (const bool folds : {false, true}) add_steps(batch, length, folds, work, shares);
    if (shares.size() == first) continue;
    SharePlan& checked = shares[first + random() % (shares.size() - first)];
    checked.checked_job = static_cast<int>(random() % checked.pass.steps);
  }
  return shares;
}

// A pass folds all its steps or none, so the two kinds have groups of their own.
void SharingPlanner::add_steps(const Batch& batch, int length, bool folds, RoughWork& work,
                               std::vector<SharePlan>& shares) const {
  std::array<std::vector<std::uint32_t>, 2> sides;
  std::vector<RateGroup> groups;
  for (const RateRun& run : runs_) {
    if (run.length != length) continue;
    std::vector<std::uint32_t>& steps = sides[run.sign < 0 ? 1 : 0];
    for (const std::uint32_t step : run.within(batch.first_step, batch.end_step)) {
      if (plan_.seeks(plan_.schedule.steps[step], Kind::pulse) == folds) steps.push_back(step);
    }
    for (const RateGroup& group :
         make_rate_groups(plan_, steps, most_steps_, kWaterfallTaps.most_bend)) {
      if (std::ssize(group.steps) >= kFewestInGroup) groups.push_back(group);
    }
  }
  if (groups.empty()) return;

  PassPlan all = {static_cast<int>(work.jobs.size()), 0, length, folds};
  for (const RateGroup& group : groups) all.steps += static_cast<int>(group.steps.size());
  // Points of one spectrum each have the heaviest tails, and give nearly all the best Gaussians.
  const LengthPlan& shape = plan_.of_length(length);
  const int near_a_best = shape.gaussians && shape.gaussian.group == 1 ? 256 : 16;
  const int spares = spares_for(batch, all.steps, near_a_best);
  const Step& step = plan_.schedule.steps[groups.front().steps.front()];
  if (!sizing_.sharing_pays(step, all.steps, static_cast<int>(groups.size()), spares)) return;

  SharePlan* share = nullptr;
  for (const RateGroup& group : groups) {
    if (share == nullptr || share->groups.count == kMostPassGroups ||
        share->pass.steps + std::ssize(group.steps) > most_steps_) {
      share = &shares.emplace_back();
      share->pass = {static_cast<int>(work.jobs.size()), 0, length, folds};
    }
    add_group(group, work, *share);
  }
  work.add_spares(work.others, all, spares, most_steps_);
}

void SharingPlanner::add_group(const RateGroup& group, RoughWork& work, SharePlan& share) const {
  const int jobs = static_cast<int>(group.steps.size());
  share.groups.groups[share.groups.count++] = {group.quadratic, share.pass.steps, jobs};
  share.pass.steps += jobs;
  for (const std::uint32_t step : group.steps) {
    StepJob& job = work.jobs.emplace_back(job_of(plan_, step));
    job.first_taps = taps_->first_entry(bend_of(job.chirp - group.quadratic, share.pass.length));
  }
}

}  // namespace starsieve::gpu
