#include "cuda/runtime/fft_plans.h"

#include <fmt/core.h>

#include "cuda/runtime/runtime.h"
#include "engine/screen/screen.h"

namespace starsieve::gpu {
namespace {

constexpr int kMissingDependency = 0x11;  // the headers of CUDA 12 have no name for it

void check_cufft(cufftResult result, const char* doing, int length) {
  if (result == CUFFT_SUCCESS) return;
  // cuFFT's own codes say little, and the runtime may know more.
  const cudaError_t error = cudaGetLastError();
  const bool no_memory = result == CUFFT_ALLOC_FAILED || error == cudaErrorMemoryAllocation;
  const std::string cause =
      error != cudaSuccess ? describe_error(error)
      : no_memory          ? "out of memory"
      : static_cast<int>(result) == kMissingDependency
          ? "cuFFT lacks the toolkit's nvJitLink library, which belongs beside it"
          : "cuFFT failed";
  throw ScreenFailure(no_memory ? ScreenFailure::Cause::out_of_memory : ScreenFailure::Cause::lost,
                      fmt::format("{}, while {} transforms of length {} (cuFFT error {})", cause,
                                  doing, length, static_cast<int>(result)));
}

}  // namespace

FftPlans::~FftPlans() {
  for (const auto& [shape, plan] : plans_) library_.destroy(plan.handle);
}

FftPlans::Plan FftPlans::plan(int length, int count) {
  const std::lock_guard lock(mutex_);
  if (const auto known = plans_.find({length, count}); known != plans_.end()) return known->second;
  Plan plan = {.length = length};
  check_cufft(library_.create(&plan.handle), "planning", length);
  cufftResult result = library_.set_auto_allocation(plan.handle, 0);
  if (result == CUFFT_SUCCESS) {
    result = library_.make_plan(plan.handle, length, CUFFT_C2C, count, &plan.work_bytes);
  }
  if (result != CUFFT_SUCCESS) library_.destroy(plan.handle);
  check_cufft(result, "planning", length);
  return plans_[{length, count}] = plan;
}

// The stream and the work area are read when the kernels are queued, so the next caller may change
// them at once.
void FftPlans::queue(const Plan& plan, cufftComplex* values, int direction, void* work_area,
                     cudaStream_t stream) {
  const std::lock_guard lock(mutex_);
  check_cufft(library_.set_stream(plan.handle, stream), "running", plan.length);
  check_cufft(library_.set_work_area(plan.handle, work_area), "running", plan.length);
  check_cufft(library_.execute(plan.handle, values, values, direction), "running", plan.length);
}

}  // namespace starsieve::gpu
