// Owners for what the CUDA runtime hands out, and its errors as exceptions.
#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <type_traits>

namespace starsieve::gpu {

// Such as "out of memory (cudaErrorMemoryAllocation, 2)".
std::string describe_error(cudaError_t error);
// Throws ScreenFailure. `doing` completes "while …".
void check(cudaError_t error, const char* doing);

// Errors are ignored: a lost card fails these calls too, and has been reported by then.
template <auto Release>
struct Releaser {
  void operator()(auto* handle) const { Release(handle); }
};

using Stream = std::unique_ptr<CUstream_st, Releaser<cudaStreamDestroy>>;
using Event = std::unique_ptr<CUevent_st, Releaser<cudaEventDestroy>>;

Stream make_stream();
Event make_event(unsigned flags);

enum class Place { device, pinned };

template <typename T, Place Where>
class Array {
 public:
  Array() = default;
  explicit Array(std::size_t size) : size_(size) {
    void* memory = nullptr;
    if constexpr (Where == Place::device) {
      check(cudaMalloc(&memory, bytes()), "allocating memory on the card");
    } else {
      check(cudaMallocHost(&memory, bytes()), "allocating page-locked memory");
    }
    memory_.reset(static_cast<T*>(memory));
  }

  T* data() const { return memory_.get(); }
  std::size_t size() const { return size_; }
  std::size_t bytes() const { return size_ * sizeof(T); }

 private:
  using Free =
      std::conditional_t<Where == Place::device, Releaser<cudaFree>, Releaser<cudaFreeHost>>;

  std::size_t size_ = 0;
  std::unique_ptr<T, Free> memory_;
};

template <typename T>
using DeviceArray = Array<T, Place::device>;
template <typename T>
using PinnedArray = Array<T, Place::pinned>;

// Waits for the stream, so it is for setting up only.
template <typename T>
DeviceArray<T> upload(std::span<const T> values, cudaStream_t stream) {
  DeviceArray<T> array(values.size());
  check(cudaMemcpyAsync(array.data(), values.data(), array.bytes(), cudaMemcpyHostToDevice, stream),
        "copying to the card");
  check(cudaStreamSynchronize(stream), "copying to the card");
  return array;
}

// A table that kernels read with tex1Dfetch.
class Texture {
 public:
  Texture(std::span<const float> values, cudaStream_t stream);
  Texture(const Texture&) = delete;
  Texture& operator=(const Texture&) = delete;
  ~Texture() { cudaDestroyTextureObject(object_); }

  cudaTextureObject_t object() const { return object_; }

 private:
  DeviceArray<float> values_;
  cudaTextureObject_t object_ = 0;
};

}  // namespace starsieve::gpu
