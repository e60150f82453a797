// cuFFT's plans, streams and work areas.
#include <cufft.h>

#include <cstring>
#include <map>

#include "tests/emulator/runtime/machine.h"
#include "tests/emulator/runtime/mapping.h"
#include "tests/emulator/runtime/memory.h"
#include "tests/emulator/runtime/streams.h"
#include "tests/emulator/runtime/transform.h"

namespace starsieve::emulator {
namespace {

struct Plan {
  Transform transform;
  cudaStream_t stream = nullptr;
  int device = current_device();
  bool allocates = true;
  void* own_area = nullptr;
  void* work_area = nullptr;
};

std::map<cufftHandle, Plan>& fft_plans() {
  static auto& plans = *new std::map<cufftHandle, Plan>;
  return plans;
}

// As with cuFFT, short powers of two need none, and the others as much again as their data.
std::size_t work_bytes(const Transform& transform) {
  const int length = transform.length;
  if (length <= 4096 && (length & (length - 1)) == 0) return 0;
  return sizeof(cufftComplex) * length * transform.batch;
}

template <typename Int>
cufftResult describe(Transform& transform, int rank, const Int* length, const Int* in_embed,
                     Int in_stride, Int in_distance, const Int* out_embed, Int out_stride,
                     Int out_distance, cufftType type, Int batch) {
  if (rank != 1 || (type != CUFFT_C2C && type != CUFFT_R2C && type != CUFFT_C2R)) {
    return CUFFT_NOT_SUPPORTED;
  }
  if (*length < 1 || batch < 1 || 1.0 * *length * batch > 0x7fffffff) return CUFFT_INVALID_SIZE;
  const int n = static_cast<int>(*length);
  const Transform::Side full{1, n, n, sizeof(cufftComplex)};
  const Transform::Side half{1, n / 2 + 1, n / 2 + 1, sizeof(cufftComplex)};
  const Transform::Side real{1, n, n, sizeof(cufftReal)};
  transform = {type, n, static_cast<int>(batch), full, full};
  if (type != CUFFT_C2C) {
    transform.in = type == CUFFT_R2C ? real : half;
    transform.out = type == CUFFT_R2C ? half : real;
  }
  // Without both of these, cuFFT ignores the strides and distances.
  if (in_embed == nullptr || out_embed == nullptr) return CUFFT_SUCCESS;
  if (in_stride < 1 || out_stride < 1) return CUFFT_INVALID_VALUE;
  transform.in.stride = static_cast<int>(in_stride);
  transform.in.distance = static_cast<int>(in_distance);
  transform.out.stride = static_cast<int>(out_stride);
  transform.out.distance = static_cast<int>(out_distance);
  return CUFFT_SUCCESS;
}

template <typename Body>
cufftResult plan_call(cufftHandle handle, Body body) {
  const std::lock_guard lock(state().mutex);
  const auto found = fft_plans().find(handle);
  return found == fft_plans().end() ? CUFFT_INVALID_PLAN : body(found->second);
}

template <typename... Layout>
cufftResult make_plan(cufftHandle handle, std::size_t* bytes, Layout... layout) {
  return plan_call(handle, [&](Plan& plan) {
    if (plan.transform.length != 0) return CUFFT_INVALID_PLAN;
    if (obstacle(Needs::context) != cudaSuccess) return CUFFT_INTERNAL_ERROR;
    if (active_fault() == Fault::out_of_memory) return CUFFT_ALLOC_FAILED;
    Transform transform;
    if (const cufftResult error = describe(transform, layout...)) return error;
    *bytes = work_bytes(transform);
    if (plan.allocates) {
      if (allocate_device_memory(&plan.own_area, *bytes) != cudaSuccess) return CUFFT_ALLOC_FAILED;
      plan.work_area = plan.own_area;
    }
    plan.transform = transform;
    ++state().counters.plans;
    return CUFFT_SUCCESS;
  });
}

bool holds(const void* data, std::size_t bytes) {
  return bytes == 0 || (place_of(data, bytes) == Place::device &&
                        reinterpret_cast<std::uintptr_t>(data) % sizeof(cufftComplex) == 0);
}

cufftResult execute(cufftHandle handle, cufftType type, void* in, void* out, int direction) {
  return plan_call(handle, [&](const Plan& plan) {
    const Transform& transform = plan.transform;
    if (transform.length == 0 || transform.type != type) return CUFFT_INVALID_PLAN;
    if (plan.device != current_device()) return CUFFT_INVALID_DEVICE;
    ++state().counters.launches;
    ++state().counters.transforms;
    const Fault fault = active_fault();
    if (obstacle(Needs::context) != cudaSuccess) return CUFFT_EXEC_FAILED;
    if (fault == Fault::out_of_memory) return CUFFT_ALLOC_FAILED;
    if (in == out && type != CUFFT_C2C) return CUFFT_NOT_SUPPORTED;
    if (!holds(plan.work_area, work_bytes(transform))) return CUFFT_NO_WORKSPACE;
    if (!holds(in, transform.extent_bytes(transform.in)) ||
        !holds(out, transform.extent_bytes(transform.out)) || std::abs(direction) != 1) {
      return CUFFT_INVALID_VALUE;
    }
    const cudaError_t error = enqueue(plan.stream, [=] {
      if (state().machine.skip_bodies || fault == Fault::nothing) return;
      open_device_memory();
      const std::size_t scribbled = work_bytes(plan.transform);
      if (scribbled > 0) std::memset(plan.work_area, kPoison, scribbled);
      plan.transform.run(in, out, direction, fault);
    });
    return error == cudaSuccess ? CUFFT_SUCCESS : CUFFT_EXEC_FAILED;
  });
}

}  // namespace
}  // namespace starsieve::emulator

using namespace starsieve::emulator;

cufftResult cufftGetVersion(int* version) {
  *version = CUFFT_VERSION;
  return CUFFT_SUCCESS;
}

cufftResult cufftCreate(cufftHandle* handle) {
  const std::lock_guard lock(state().mutex);
  if (obstacle(Needs::context) != cudaSuccess) return CUFFT_INTERNAL_ERROR;
  *handle = fft_plans().empty() ? 1 : fft_plans().rbegin()->first + 1;
  fft_plans()[*handle] = {};
  return CUFFT_SUCCESS;
}

cufftResult cufftDestroy(cufftHandle handle) {
  return plan_call(handle, [&](const Plan& plan) {
    free_device_memory(plan.own_area);
    fft_plans().erase(handle);
    return CUFFT_SUCCESS;
  });
}

cufftResult cufftSetAutoAllocation(cufftHandle handle, int allocates) {
  return plan_call(handle, [&](Plan& plan) {
    plan.allocates = allocates != 0;
    return CUFFT_SUCCESS;
  });
}

cufftResult cufftSetWorkArea(cufftHandle handle, void* area) {
  return plan_call(handle, [&](Plan& plan) {
    plan.work_area = area;
    return CUFFT_SUCCESS;
  });
}

cufftResult cufftSetStream(cufftHandle handle, cudaStream_t stream) {
  return plan_call(handle, [&](Plan& plan) {
    plan.stream = stream;
    return stream_exists(stream) ? CUFFT_SUCCESS : CUFFT_INVALID_VALUE;
  });
}

cufftResult cufftGetSize(cufftHandle handle, std::size_t* bytes) {
  return plan_call(handle, [&](const Plan& plan) {
    *bytes = work_bytes(plan.transform);
    return CUFFT_SUCCESS;
  });
}

cufftResult cufftMakePlanMany(cufftHandle handle, int rank, int* length, int* in_embed,
                              int in_stride, int in_distance, int* out_embed, int out_stride,
                              int out_distance, cufftType type, int batch, std::size_t* bytes) {
  return make_plan(handle, bytes, rank, length, in_embed, in_stride, in_distance, out_embed,
                   out_stride, out_distance, type, batch);
}

cufftResult cufftMakePlanMany64(cufftHandle handle, int rank, long long* length,
                                long long* in_embed, long long in_stride, long long in_distance,
                                long long* out_embed, long long out_stride, long long out_distance,
                                cufftType type, long long batch, std::size_t* bytes) {
  return make_plan(handle, bytes, rank, length, in_embed, in_stride, in_distance, out_embed,
                   out_stride, out_distance, type, batch);
}

cufftResult cufftMakePlan1d(cufftHandle handle, int length, cufftType type, int batch,
                            std::size_t* bytes) {
  return cufftMakePlanMany(handle, 1, &length, nullptr, 1, 0, nullptr, 1, 0, type, batch, bytes);
}

cufftResult cufftPlanMany(cufftHandle* handle, int rank, int* length, int* in_embed, int in_stride,
                          int in_distance, int* out_embed, int out_stride, int out_distance,
                          cufftType type, int batch) {
  if (const cufftResult error = cufftCreate(handle)) return error;
  std::size_t bytes = 0;
  const cufftResult error =
      cufftMakePlanMany(*handle, rank, length, in_embed, in_stride, in_distance, out_embed,
                        out_stride, out_distance, type, batch, &bytes);
  if (error != CUFFT_SUCCESS) cufftDestroy(*handle);
  return error;
}

cufftResult cufftPlan1d(cufftHandle* handle, int length, cufftType type, int batch) {
  return cufftPlanMany(handle, 1, &length, nullptr, 1, 0, nullptr, 1, 0, type, batch);
}

cufftResult cufftEstimate1d(int length, cufftType type, int batch, std::size_t* bytes) {
  Transform transform;
  const cufftResult error =
      describe<int>(transform, 1, &length, nullptr, 1, 0, nullptr, 1, 0, type, batch);
  *bytes = work_bytes(transform);
  return error;
}

cufftResult cufftExecC2C(cufftHandle handle, cufftComplex* in, cufftComplex* out, int direction) {
  return execute(handle, CUFFT_C2C, in, out, direction);
}

cufftResult cufftExecR2C(cufftHandle handle, cufftReal* in, cufftComplex* out) {
  return execute(handle, CUFFT_R2C, in, out, CUFFT_FORWARD);
}

cufftResult cufftExecC2R(cufftHandle handle, cufftComplex* in, cufftReal* out) {
  return execute(handle, CUFFT_C2R, in, out, CUFFT_INVERSE);
}
