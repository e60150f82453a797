// Queues the kernels that make the powers of a pass from shared waterfalls.
#pragma once

#include <map>

#include "cuda/sharing_plan.h"
#include "cuda/spectrum_maker.h"

namespace starsieve::gpu {

class Sharer {
 public:
  // It borrows the memory of `maker`, between the passes that use that.
  Sharer(const SearchInput& input, const SharingPlanner& planner, SpectrumMaker& maker,
         cudaStream_t stream);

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

  SpectrumMaker& maker_;
  std::map<int, Taper> tapers_;  // by length
  DeviceArray<float2> taps_;
  DeviceArray<RowMeeting> meetings_;
};

}  // namespace starsieve::gpu
