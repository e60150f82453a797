// Batched Fourier transforms in place, with plans made as they are needed and one work area for
// all.
#pragma once

#include <map>
#include <utility>

#include "cuda/kernels/pass.h"
#include "cuda/runtime/cufft_library.h"
#include "cuda/runtime/runtime.h"

namespace starsieve::gpu {

class Transforms {
 public:
  Transforms(const CufftLibrary& library, int most_steps, std::size_t step_samples,
             cudaStream_t stream);
  Transforms(const Transforms&) = delete;
  Transforms& operator=(const Transforms&) = delete;
  ~Transforms();

  // One transform of `length` for each spectrum of the pass. CUFFT_INVERSE has the plus sign.
  void run(const Pass& pass, int length, float2* values, int direction);
  // Likewise for any number of rows.
  void run_rows(int length, int rows, float2* values, int direction);

 private:
  void run_once(int length, int count, float2* values, int direction);
  cufftHandle plan(int length, int count);

  const CufftLibrary& library_;
  int most_steps_;
  cudaStream_t stream_;
  DeviceArray<char> work_area_;
  std::map<std::pair<int, int>, cufftHandle> plans_;  // by length and count
};

}  // namespace starsieve::gpu
