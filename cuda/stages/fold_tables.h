// What the folding kernels look up at one length.
#pragma once

#include "cuda/kernels/kernels.h"
#include "cuda/plan/sizing.h"
#include "cuda/runtime/workspace.h"
#include "engine/plan/plan.h"
#include "engine/screen/screen.h"

namespace starsieve::gpu {

class FoldTables {
 public:
  FoldTables(const LengthPlan& shape, const Sizing& sizing, Workspace& workspace);

  FoldTask task(const Bars& bars) const;
  FoldGate gate(const Bars& bars) const;

 private:
  const FoldPlan& folds_;
  DeviceArray<float> excess_;
  FoldTask task_;
};

}  // namespace starsieve::gpu
