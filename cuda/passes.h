// Sorts the steps of a batch into passes.
#pragma once

#include <vector>

#include "client/search/plan.h"
#include "client/search/screen.h"
#include "cuda/pass.h"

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

// A job holds one probe of each kind. A step with more is done again for them.
BatchPlan plan_passes(const SearchPlan& plan, const Batch& batch, int most_steps);

}  // namespace starsieve::gpu
