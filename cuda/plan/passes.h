// Sorts the steps of a batch into passes.
#pragma once

#include <span>
#include <vector>

#include "cuda/kernels/pass.h"
#include "engine/plan/plan.h"
#include "engine/screen/screen.h"

namespace starsieve::gpu {

struct PassPlan {
  int first_job = 0;
  int steps = 0;
  int length = 0;
  bool folds = false;
  bool probed = false;
};

struct BatchPlan {
  std::vector<StepJob> jobs;
  std::vector<PassPlan> passes;  // those with probes last
};

StepJob job_of(const SearchPlan& plan, std::size_t step);

// Cuts `whole` into passes of at most `most_steps`.
void add_passes(const PassPlan& whole, int most_steps, std::vector<PassPlan>& passes);

// For the batch's probes and those of its steps that are not `taken`, whose jobs come first. A job
// holds one probe of each kind. A step with more is done again for them.
BatchPlan plan_passes(const SearchPlan& plan, const Batch& batch, std::vector<StepJob> taken,
                      int most_steps);
// For some steps alone. The last job has a probe.
BatchPlan plan_passes(const SearchPlan& plan, std::span<const std::uint32_t> steps, int most_steps);

}  // namespace starsieve::gpu
