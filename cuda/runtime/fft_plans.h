// The cuFFT plans of one card. A plan takes milliseconds to make, so each is made once, when it is
// first needed, and serves every search.
#pragma once

#include <map>
#include <mutex>

#include "cuda/runtime/cufft_library.h"

namespace starsieve::gpu {

// Any thread whose card it is may call it.
class FftPlans {
 public:
  // For `count` complex transforms in place.
  struct Plan {
    cufftHandle handle = 0;
    int length = 0;
    std::size_t work_bytes = 0;
  };

  FftPlans() = default;
  FftPlans(const FftPlans&) = delete;
  FftPlans& operator=(const FftPlans&) = delete;
  ~FftPlans();

  Plan plan(int length, int count);
  // Streams that run at the same time need work areas of their own.
  void queue(const Plan& plan, cufftComplex* values, int direction, void* work_area,
             cudaStream_t stream);

 private:
  const CufftLibrary library_;
  std::mutex mutex_;
  std::map<std::pair<int, int>, Plan> plans_;  // by length and count
};

}  // namespace starsieve::gpu
