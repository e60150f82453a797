// Queues the five finders over the spectra of a pass.
#pragma once

#include <map>

#include "cuda/runtime/stage_clock.h"
#include "cuda/runtime/transforms.h"
#include "cuda/stages/fold_tables.h"
#include "cuda/stages/gaussian_tables.h"
#include "engine/plan/plan.h"

namespace starsieve::gpu {

class FinderStage {
 public:
  FinderStage(const SearchPlan& plan, const Sizing& sizing, int most_steps, Workspace& workspace);

  // Overwrites the spectra.
  void run(const Pass& pass, bool folds, const Bars& bars, float2* spectra, Transforms& transforms,
           StageClock& clock);

  // The part of that which starts from the powers. `room` is as large as the pass's spectra.
  float* power() const { return power_.data(); }
  void search_series(const Pass& pass, bool folds, const Bars& bars, float2* room,
                     StageClock& clock);

 private:
  void search_segments(const Pass& pass, bool folds, const Bars& bars, float* scratch,
                       StageClock& clock);

  const SearchPlan& plan_;
  const Sizing& sizing_;
  DeviceArray<float> power_;
  DeviceArray<float2> reordered_;
  DeviceArray<RowMeeting> meetings_;
  std::map<int, GaussianTables> gaussian_tables_;  // by length
  std::map<int, FoldTables> fold_tables_;
};

}  // namespace starsieve::gpu
