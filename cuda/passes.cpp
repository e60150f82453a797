#include "cuda/passes.h"

#include <algorithm>
#include <map>
#include <tuple>

namespace starsieve::gpu {
namespace {

static_assert(kSpike == static_cast<int>(Kind::spike) &&
              kAutocorr == static_cast<int>(Kind::autocorr) &&
              kGaussian == static_cast<int>(Kind::gaussian) &&
              kPulse == static_cast<int>(Kind::pulse) &&
              kTriplet == static_cast<int>(Kind::triplet) && kFinders == kKinds.size());

StepJob job_of(const SearchPlan& plan, std::size_t step) {
  return {plan.chirp_turns_fixed(plan.schedule.steps[step]),
          static_cast<unsigned>(step),
          {kNoProbe, kNoProbe, kNoProbe, kNoProbe, kNoProbe}};
}

std::vector<StepJob> probe_jobs(const SearchPlan& plan, const Batch& batch) {
  std::vector<StepJob> jobs;
  for (const RowId& probe : batch.probes) {
    const int finder = static_cast<int>(probe.kind);
    auto job = std::find_if(jobs.begin(), jobs.end(), [&](const StepJob& other) {
      return other.step == probe.step && other.probe_rows[finder] == kNoProbe;
    });
    if (job == jobs.end()) job = jobs.insert(job, job_of(plan, probe.step));
    job->probe_rows[finder] = probe.row;
  }
  return jobs;
}

bool seeks_anything(const SearchPlan& plan, const Step& step) {
  return std::any_of(kKinds.begin(), kKinds.end(),
                     [&](Kind kind) { return plan.seeks(step, kind); });
}

}  // namespace

BatchPlan plan_passes(const SearchPlan& plan, const Batch& batch, int most_steps) {
  std::map<std::tuple<bool, int, bool>, std::vector<StepJob>> alike;
  const auto add = [&](const StepJob& job, bool probed) {
    const Step& step = plan.schedule.steps[job.step];
    alike[{probed, step.length, plan.seeks(step, Kind::pulse)}].push_back(job);
  };
  std::vector<bool> is_probed(batch.end_step - batch.first_step);
  for (const StepJob& job : probe_jobs(plan, batch)) {
    add(job, true);
    is_probed.at(job.step - batch.first_step) = true;
  }
  for (std::size_t step = batch.first_step; step < batch.end_step; ++step) {
    if (is_probed[step - batch.first_step]) continue;
    if (seeks_anything(plan, plan.schedule.steps[step])) add(job_of(plan, step), false);
  }

  BatchPlan result;
  for (const auto& [key, jobs] : alike) {
    const auto [probed, length, folds] = key;
    const int first = static_cast<int>(result.jobs.size());
    const int count = static_cast<int>(jobs.size());
    for (int done = 0; done < count; done += most_steps) {
      result.passes.push_back(
          {first + done, std::min(most_steps, count - done), length, folds, probed});
    }
    result.jobs.insert(result.jobs.end(), jobs.begin(), jobs.end());
  }
  return result;
}

}  // namespace starsieve::gpu
