#include "cuda/runtime/transforms.h"

#include <fmt/core.h>

#include <bit>

#include "engine/screen/screen.h"

namespace starsieve::gpu {
namespace {

void check_cufft(cufftResult result, const char* doing, int length) {
  if (result == CUFFT_SUCCESS) return;
  // cuFFT's own codes say little, and the runtime may know more.
  const cudaError_t error = cudaGetLastError();
  const bool no_memory = result == CUFFT_ALLOC_FAILED || error == cudaErrorMemoryAllocation;
  const std::string cause = error != cudaSuccess ? describe_error(error)
                            : no_memory          ? "out of memory"
                                                 : "cuFFT failed";
  throw ScreenFailure(no_memory ? ScreenFailure::Cause::out_of_memory : ScreenFailure::Cause::lost,
                      fmt::format("{}, while {} transforms of length {} (cuFFT error {})", cause,
                                  doing, length, static_cast<int>(result)));
}

}  // namespace

// For a power of two, cuFFT asks for about one copy of the data at most.
Transforms::Transforms(const CufftLibrary& library, int most_steps, std::size_t step_samples,
                       cudaStream_t stream)
    : library_(library),
      most_steps_(most_steps),
      stream_(stream),
      work_area_(most_steps * step_samples * sizeof(float2)) {}

Transforms::~Transforms() {
  for (const auto& [shape, handle] : plans_) library_.destroy(handle);
}

// A plan fixes its count and takes milliseconds to make, so a part-filled pass is done in pieces
// whose steps are a power of four.
void Transforms::run(const Pass& pass, int length, float2* values, int direction) {
  for (int left = pass.steps; left > 0;) {
    int steps = left == most_steps_ ? left : 1;
    while (4 * steps <= left) steps *= 4;
    run_once(length, steps * pass.spectra, values, direction);
    values += steps * pass.spectra * length;
    left -= steps;
  }
}

void Transforms::run_rows(int length, int rows, float2* values, int direction) {
  for (int left = rows; left > 0;) {
    const int count = static_cast<int>(std::bit_floor<unsigned>(left));
    run_once(length, count, values, direction);
    values += count * length;
    left -= count;
  }
}

void Transforms::run_once(int length, int count, float2* values, int direction) {
  const cufftHandle handle = plan(length, count);
  check_cufft(library_.set_work_area(handle, work_area_.data()), "running", length);
  check_cufft(library_.execute(handle, values, values, direction), "running", length);
}

cufftHandle Transforms::plan(int length, int count) {
  if (const auto known = plans_.find({length, count}); known != plans_.end()) return known->second;
  cufftHandle handle = 0;
  check_cufft(library_.create(&handle), "planning", length);
  plans_[{length, count}] = handle;
  std::size_t work_bytes = 0;
  check_cufft(library_.set_auto_allocation(handle, 0), "planning", length);
  check_cufft(library_.make_plan(handle, length, CUFFT_C2C, count, &work_bytes), "planning",
              length);
  check_cufft(library_.set_stream(handle, stream_), "planning", length);
  if (work_bytes > work_area_.bytes()) {
    check(cudaStreamSynchronize(stream_), "waiting for transforms");
    work_area_ = {};
    work_area_ = DeviceArray<char>(work_bytes);
  }
  return handle;
}

}  // namespace starsieve::gpu
