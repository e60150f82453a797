// Queues the kernels of a climb.
#pragma once

#include "cuda/plan/ladder_plan.h"
#include "cuda/stages/spectrum_stage.h"

namespace starsieve::gpu {

class LadderStage {
 public:
  // It borrows the memory of `spectra`, between the passes that use that.
  LadderStage(const SearchPlan& plan, const LadderPlanner& planner, const SpectrumStage& spectra,
              Workspace& workspace);

  // `steps` is on the card, with one for each job of the pass.
  void climb(const Pass& pass, const Rungs& rungs, const LadderStep* steps, const Bars& bars,
             Transforms& transforms, StageClock& clock);

 private:
  const SearchPlan& plan_;
  const LadderPlanner& planner_;
  const SpectrumStage& spectra_;
  DeviceArray<RungTotals> totals_;
  DeviceArray<float2> spike_taps_;
  float spike_gain_ = 0;
  MidwayTaps midway_ = {};
};

// Throws ScreenFailure if the climb missed what the plain kernels measured in the job's probes.
void check_probe_climb(const StepJob& job, const StepOutcome& outcome);

}  // namespace starsieve::gpu
