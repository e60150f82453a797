// Batched Fourier transforms in place, on a workspace's stream, with one work area for all.
#pragma once

#include "cuda/kernels/pass.h"
#include "cuda/runtime/workspace.h"

namespace starsieve::gpu {

class Transforms {
 public:
  Transforms(Workspace& workspace, int most_steps, std::size_t step_samples);

  // One transform of `length` for each spectrum of the pass. CUFFT_INVERSE has the plus sign.
  void run(const Pass& pass, int length, float2* values, int direction);
  // Likewise for any number of rows.
  void run_rows(int length, int rows, float2* values, int direction);

 private:
  void run_once(int length, int count, float2* values, int direction);

  Workspace& workspace_;
  int most_steps_;
  DeviceArray<char> work_area_;
};

}  // namespace starsieve::gpu
