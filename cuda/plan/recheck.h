// A shortcut nominates nothing. It clears most of its steps, and leaves the others as suspects for
// the plain kernels. So that this needs no wait, a batch has spare jobs, which the card fills.
#pragma once

#include <span>
#include <vector>

#include "cuda/kernels/kernels.h"
#include "cuda/plan/passes.h"
#include "cuda/plan/reply.h"

namespace starsieve::gpu {

struct RecheckRound {
  std::vector<SuspectList> lists;
  std::vector<PassPlan> passes;  // over the spare jobs
};

// The jobs that take a shortcut, and the spare ones.
struct RoughWork {
  // Adds jobs to a round, for the suspects among those of `rough`.
  void add_spares(RecheckRound& round, const PassPlan& rough, int spares, int most_steps);

  std::vector<StepJob> jobs;
  RecheckRound leaders;  // first, because they raise the bars for the others
  RecheckRound others;   // has a list for every job that takes a shortcut
};

// Whether the bar is a little above what noise reaches in one step. If not, most would be suspects.
bool is_above_usual_spikes(const SearchPlan& plan, const Bars& bars);

// `near_a_best` steps become suspects each time that a best is beaten.
int spares_for(const Batch& batch, int jobs, int near_a_best);

// The suspects that found no spare job.
std::vector<std::uint32_t> steps_left_to_recheck(const Reply& reply,
                                                 std::span<const SuspectList> lists,
                                                 const Bars& bars);

}  // namespace starsieve::gpu
