// What the folding kernels look up at one length, and the scale of its packed values.
#pragma once

#include <array>

#include "cuda/kernels/kernels.h"
#include "cuda/plan/sizing.h"
#include "cuda/runtime/workspace.h"
#include "engine/plan/plan.h"
#include "engine/screen/screen.h"

namespace starsieve::gpu {

// The finest scale at which the packed sieve is sound, and at which noise stays in its range.
double packed_units_per_mean(const FoldPlan& folds);

class FoldTables {
 public:
  FoldTables(const LengthPlan& shape, const Sizing& sizing, Workspace& workspace);

  FoldTask task(const Bars& bars) const;

 private:
  DeviceArray<float> excess_;
  FoldTask task_;
};

}  // namespace starsieve::gpu
