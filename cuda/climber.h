// Queues the kernels of a climb, and reads what came of a batch's climbs.
#pragma once

#include "cuda/ladder_plan.h"
#include "cuda/mailbox.h"
#include "cuda/spectrum_maker.h"

namespace starsieve::gpu {

class Climber {
 public:
  // It borrows the memory of `maker`, between the passes that use that.
  Climber(const SearchPlan& plan, const LadderPlanner& planner, const SpectrumMaker& maker,
          cudaStream_t stream);

  // `steps` is on the card, with one for each job of the pass.
  void climb(const Pass& pass, const Rungs& rungs, const LadderStep* steps, const Bars& bars,
             Transforms& transforms, StageClock& clock);

 private:
  const SearchPlan& plan_;
  const SpectrumMaker& maker_;
  DeviceArray<RungTotals> totals_;
  DeviceArray<float2> spike_taps_;
  float spike_gain_ = 0;
  MidwayTaps midway_ = {};
};

// The steps that the ladder has not cleared and that found no spare job. Throws ScreenFailure if
// the probe's climb, which is the job after those that climbed, missed what its row holds.
std::vector<std::uint32_t> unsettled_steps(const Reply& reply, int climbing_jobs, const Bars& bars);

}  // namespace starsieve::gpu
