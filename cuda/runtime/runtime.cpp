#include "cuda/runtime/runtime.h"

#include <fmt/core.h>

#include "engine/screen/screen.h"

namespace starsieve::gpu {

std::string describe_error(cudaError_t error) {
  return fmt::format("{} ({}, {})", cudaGetErrorString(error), cudaGetErrorName(error),
                     static_cast<int>(error));
}

void check(cudaError_t error, const char* doing) {
  if (error == cudaSuccess) return;
  cudaGetLastError();  // or the next launch would be blamed for it
  using Cause = ScreenFailure::Cause;
  throw ScreenFailure(error == cudaErrorMemoryAllocation ? Cause::out_of_memory : Cause::lost,
                      fmt::format("{}, while {}", describe_error(error), doing));
}

Stream make_stream() {
  cudaStream_t stream = nullptr;
  check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "creating a stream");
  return Stream(stream);
}

Event make_event(unsigned flags) {
  cudaEvent_t event = nullptr;
  check(cudaEventCreateWithFlags(&event, flags), "creating an event");
  return Event(event);
}

std::shared_ptr<void> allocate_bytes(Place place, std::size_t bytes) {
  void* memory = nullptr;
  if (place == Place::device) {
    check(cudaMalloc(&memory, bytes), "allocating memory on the card");
    return {memory, Releaser<cudaFree>()};
  }
  check(cudaMallocHost(&memory, bytes), "allocating page-locked memory");
  return {memory, Releaser<cudaFreeHost>()};
}

std::size_t free_device_bytes() {
  std::size_t free = 0;
  std::size_t total = 0;
  check(cudaMemGetInfo(&free, &total), "asking for the free memory");
  return free;
}

Texture::Texture(DeviceArray<float> values) : values_(std::move(values)) {
  cudaResourceDesc resource = {};
  resource.resType = cudaResourceTypeLinear;
  resource.res.linear.devPtr = values_.data();
  resource.res.linear.desc = {32, 0, 0, 0, cudaChannelFormatKindFloat};
  resource.res.linear.sizeInBytes = values_.bytes();
  cudaTextureDesc reading = {};
  reading.readMode = cudaReadModeElementType;
  check(cudaCreateTextureObject(&object_, &resource, &reading, nullptr), "creating a texture");
}

Texture::~Texture() {
  if (cudaDestroyTextureObject(object_) != cudaSuccess) cudaGetLastError();
}

}  // namespace starsieve::gpu
