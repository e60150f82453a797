// Turns what the card sent back into candidates.
#pragma once

#include <span>
#include <vector>

#include "cuda/kernels/pass.h"
#include "engine/plan/plan.h"
#include "engine/screen/screen.h"

namespace starsieve::gpu {

// Valid until its BatchBuffers are sent again.
struct Reply {
  std::span<const StepJob> jobs;
  std::span<const StepOutcome> outcomes;
  BatchTotals totals;
  std::vector<Nomination> nominations;
};

// Raises `bars` to what the batch reached, and leaves out the rows that they beat. Throws
// ScreenFailure if a transform was wrong.
std::vector<Candidate> read_reply(const SearchPlan& plan, const Reply& reply, Bars& bars);

}  // namespace starsieve::gpu
