// Owners for what the CUDA runtime hands out, and its errors as exceptions.
#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <utility>

namespace starsieve::gpu {

// Such as "out of memory (cudaErrorMemoryAllocation, 2)".
std::string describe_error(cudaError_t error);
// Throws ScreenFailure. `doing` completes "while …".
void check(cudaError_t error, const char* doing);

// Errors are dropped: a lost card fails these calls too, and has been reported by then. One that
// stayed behind would be blamed on this thread's next card.
template <auto Release>
struct Releaser {
  void operator()(auto* handle) const {
    if (Release(handle) != cudaSuccess) cudaGetLastError();
  }
};

using Stream = std::unique_ptr<CUstream_st, Releaser<cudaStreamDestroy>>;
using Event = std::unique_ptr<CUevent_st, Releaser<cudaEventDestroy>>;

Stream make_stream();
Event make_event(unsigned flags);

enum class Place { device, pinned };

std::shared_ptr<void> allocate_bytes(Place place, std::size_t bytes);
// On the calling thread's card.
std::size_t free_device_bytes();

template <typename T, Place Where>
class Array {
 public:
  Array() = default;
  explicit Array(std::size_t size) : Array(allocate_bytes(Where, size * sizeof(T)), size) {}
  Array(std::shared_ptr<void> memory, std::size_t size) : size_(size), memory_(std::move(memory)) {}

  T* data() const { return static_cast<T*>(memory_.get()); }
  std::size_t size() const { return size_; }
  std::size_t bytes() const { return size_ * sizeof(T); }

 private:
  std::size_t size_ = 0;
  std::shared_ptr<void> memory_;
};

template <typename T>
using DeviceArray = Array<T, Place::device>;
template <typename T>
using PinnedArray = Array<T, Place::pinned>;

// Waits for the stream, so it is for setting up only.
template <typename T>
DeviceArray<T> copy_to_card(DeviceArray<T> array, std::span<const T> values, cudaStream_t stream) {
  check(cudaMemcpyAsync(array.data(), values.data(), array.bytes(), cudaMemcpyHostToDevice, stream),
        "copying to the card");
  check(cudaStreamSynchronize(stream), "copying to the card");
  return array;
}

template <typename T>
DeviceArray<T> upload(std::span<const T> values, cudaStream_t stream) {
  return copy_to_card(DeviceArray<T>(values.size()), values, stream);
}

// A table that kernels read with tex1Dfetch.
class Texture {
 public:
  explicit Texture(DeviceArray<float> values);
  Texture(const Texture&) = delete;
  Texture& operator=(const Texture&) = delete;
  ~Texture();

  cudaTextureObject_t object() const { return object_; }

 private:
  DeviceArray<float> values_;
  cudaTextureObject_t object_ = 0;
};

}  // namespace starsieve::gpu
