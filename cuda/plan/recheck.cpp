#include "cuda/plan/recheck.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace starsieve::gpu {

// A spare job that no suspect takes repeats the first step.
void RoughWork::add_spares(RecheckRound& round, const PassPlan& rough, int spares, int most_steps) {
  const int first_spare = static_cast<int>(jobs.size());
  const StepJob idle = jobs[rough.first_job];
  jobs.insert(jobs.end(), spares, idle);
  round.lists.push_back({rough.first_job, rough.steps, first_spare, spares});
  add_passes({first_spare, spares, rough.length, rough.folds}, most_steps, round.passes);
}

bool is_above_usual_spikes(const SearchPlan& plan, const Bars& bars) {
  return bars.spike >= std::log(plan.quantities.samples) + 1;
}

// Under a steady bar, noise makes about one step in 500 a suspect. The chance that a best is
// beaten is the batch's share of the search so far.
int spares_for(const Batch& batch, int jobs, int near_a_best) {
  const std::size_t expected =
      4 + jobs / 128 + near_a_best * (batch.end_step - batch.first_step) / batch.end_step;
  return static_cast<int>(std::min(std::bit_ceil(expected), std::bit_floor<std::size_t>(jobs / 4)));
}

std::vector<std::uint32_t> steps_left_to_recheck(const Reply& reply,
                                                 std::span<const SuspectList> lists,
                                                 const Bars& bars) {
  std::vector<std::uint32_t> steps;
  for (const SuspectList& list : lists) {
    for (int job = list.first_job; job < list.first_job + list.jobs; ++job) {
      const auto is_clear = [&](Finder finder, float bar) {
        const int ceiling = reply.outcomes[job].ceilings[finder];
        return ceiling == 0 || std::bit_cast<float>(ceiling) < bar;
      };
      if (!is_clear(kSpike, bars.spike) || !is_clear(kAutocorr, bars.autocorr)) {
        steps.push_back(reply.jobs[job].step);
      }
    }
  }
  return steps;
}

}  // namespace starsieve::gpu
