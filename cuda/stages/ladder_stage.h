// Queues the kernels of a climb.
#pragma once

#include "cuda/ladder_plan.h"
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

// Throws ScreenFailure if the climb missed what the plain kernels measured in the job's probes.
void check_probe_climb(const StepJob& job, const StepOutcome& outcome);

}  // namespace starsieve::gpu
