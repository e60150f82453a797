// Queues the kernels that make the powers of a pass from shared waterfalls.
#pragma once

#include <map>

#include "cuda/plan/sharing_plan.h"
#include "cuda/stages/spectrum_stage.h"

namespace starsieve::gpu {

class InterpolationStage {
 public:
  // It borrows the memory of `spectra`, between the passes that use that.
  InterpolationStage(const SearchInput& input, const SharingPlanner& planner,
                     SpectrumStage& spectra, Workspace& workspace);

  // Fills `power` as power_and_spikes would, to within the pass's error.
  void make(const Pass& pass, const SharePlan& share, float spike_bar, float* power,
            Transforms& transforms, StageClock& clock);

 private:
  struct Taper {
    DeviceArray<float> gains;  // for each sample of a spectrum
    DeviceArray<float> means;  // the mean power that they leave each spectrum
  };

  void spot_check(Pass pass, int job, const float* power, Transforms& transforms,
                  StageClock& clock);

  SpectrumStage& spectra_;
  std::map<int, Taper> tapers_;  // by length
  DeviceArray<float2> taps_;
  DeviceArray<RowMeeting> meetings_;
};

}  // namespace starsieve::gpu
