// What the folding kernels look up at one length, and the scale of its packed values.
#pragma once

#include <array>

#include "client/search/plan.h"
#include "client/search/screen.h"
#include "cuda/kernels.h"
#include "cuda/runtime.h"
#include "cuda/sizing.h"

namespace starsieve::gpu {

// The finest scale at which the packed sieve is sound, and at which noise stays in its range.
double packed_units_per_mean(const FoldPlan& folds);

class FoldTables {
 public:
  FoldTables(const LengthPlan& shape, const Sizing& sizing, cudaStream_t stream);

  FoldTask task(const Bars& bars) const;

 private:
  DeviceArray<float> excess_;
  FoldTask task_;
};

}  // namespace starsieve::gpu
