#include "cuda/plan/passes.h"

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

bool has_probe(const StepJob& job) {
  return std::any_of(std::begin(job.probe_rows), std::end(job.probe_rows),
                     [](unsigned row) { return row != kNoProbe; });
}

void add_jobs(const SearchPlan& plan, std::span<const StepJob> jobs, int most_steps,
              BatchPlan& work) {
  std::map<std::tuple<bool, int, bool>, std::vector<StepJob>> alike;
  for (const StepJob& job : jobs) {
    const Step& step = plan.schedule.steps[job.step];
    alike[{has_probe(job), step.length, plan.seeks(step, Kind::pulse)}].push_back(job);
  }
  for (const auto& [key, group] : alike) {
    const auto [probed, length, folds] = key;
    add_passes(
        {static_cast<int>(work.jobs.size()), static_cast<int>(group.size()), length, folds, probed},
        most_steps, work.passes);
    work.jobs.insert(work.jobs.end(), group.begin(), group.end());
  }
}

}  // namespace

StepJob job_of(const SearchPlan& plan, std::size_t step) {
  return {plan.chirp_turns_fixed(plan.schedule.steps[step]),
          static_cast<unsigned>(step),
          {kNoProbe, kNoProbe, kNoProbe, kNoProbe, kNoProbe}};
}

void add_passes(const PassPlan& whole, int most_steps, std::vector<PassPlan>& passes) {
  for (int done = 0; done < whole.steps; done += most_steps) {
    PassPlan& pass = passes.emplace_back(whole);
    pass.first_job += done;
    pass.steps = std::min(most_steps, whole.steps - done);
  }
}

BatchPlan plan_passes(const SearchPlan& plan, const Batch& batch, std::vector<StepJob> taken,
                      int most_steps) {
  std::vector<StepJob> jobs = probe_jobs(plan, batch);
  std::vector<bool> has_job(batch.end_step - batch.first_step);
  for (const std::vector<StepJob>* some : {&jobs, &taken}) {
    for (const StepJob& job : *some) has_job.at(job.step - batch.first_step) = true;
  }
  for (std::size_t step = batch.first_step; step < batch.end_step; ++step) {
    if (has_job[step - batch.first_step]) continue;
    if (seeks_anything(plan, plan.schedule.steps[step])) jobs.push_back(job_of(plan, step));
  }
  BatchPlan work = {std::move(taken), {}};
  add_jobs(plan, jobs, most_steps, work);
  return work;
}

BatchPlan plan_passes(const SearchPlan& plan, std::span<const std::uint32_t> steps,
                      int most_steps) {
  std::vector<StepJob> jobs;
  for (const std::uint32_t step : steps) jobs.push_back(job_of(plan, step));
  const Step& last = plan.schedule.steps[steps.back()];
  const Kind kind = *std::ranges::find_if(kKinds, [&](Kind k) { return plan.seeks(last, k); });
  jobs.back().probe_rows[static_cast<int>(kind)] = LengthPlan::first_row(kind);
  BatchPlan work;
  add_jobs(plan, jobs, most_steps, work);
  return work;
}

}  // namespace starsieve::gpu
