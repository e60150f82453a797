// A kernel's place in its grid, and what stands behind the wrappers of cuda/kernels/launch.cuh.
#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>
#include <initializer_list>
#include <type_traits>

extern uint3 threadIdx;
extern uint3 blockIdx;
extern dim3 blockDim;
extern dim3 gridDim;
inline constexpr int warpSize = 32;

namespace starsieve::emulator {

// A kernel with its arguments, which are copied when it is launched.
class KernelCall {
 public:
  virtual ~KernelCall() = default;
  virtual void run_thread() const = 0;
};

struct PointerArgument {
  const void* address = nullptr;
  std::size_t alignment = 1;
};

// Takes over `call`. An error is left for cudaGetLastError.
void queue_launch(const void* kernel, KernelCall* call, dim3 grid, dim3 block,
                  std::size_t shared_bytes, cudaStream_t stream,
                  std::initializer_list<PointerArgument> pointers);

// Inline, since folding asks for it at every load.
extern char* dynamic_shared_start;
inline void* dynamic_shared_memory() { return dynamic_shared_start; }

// Ends the program over something that is undefined on a GPU, naming the thread if one is running.
[[noreturn]] void die(const char* format, ...) __attribute__((format(printf, 1, 2)));

template <typename T>
PointerArgument pointer_argument(const T& argument) {
  using Pointee = std::remove_pointer_t<T>;
  if constexpr (std::is_pointer_v<T> && std::is_object_v<Pointee>) {
    return {const_cast<const std::remove_cv_t<Pointee>*>(argument), alignof(Pointee)};
  } else {
    return {};
  }
}

template <typename Body>
struct BoundCall final : KernelCall {
  explicit BoundCall(const Body& bound) : body(bound) {}
  void run_thread() const override { body(); }

  Body body;
};

template <typename... Params>
void queue_kernel(void (*kernel)(Params...), dim3 grid, dim3 block, std::size_t shared_bytes,
                  cudaStream_t stream, const std::type_identity_t<Params>&... args) {
  static_assert((std::is_trivially_copyable_v<Params> && ...), "arguments are copied as bytes");
  const auto body = [=] { kernel(args...); };
  static_assert(sizeof body <= 4096 + sizeof(void*), "arguments are limited to 4 KB");
  queue_launch(reinterpret_cast<const void*>(kernel), new BoundCall(body), grid, block,
               shared_bytes, stream, {pointer_argument(args)...});
}

}  // namespace starsieve::emulator

// NVIDIA's header offers these overloads only to nvcc.
template <typename... Params>
cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, void (*kernel)(Params...)) {
  return cudaFuncGetAttributes(attributes, reinterpret_cast<const void*>(kernel));
}

template <typename... Params>
cudaError_t cudaFuncSetAttribute(void (*kernel)(Params...), cudaFuncAttribute attribute,
                                 int value) {
  return cudaFuncSetAttribute(reinterpret_cast<const void*>(kernel), attribute, value);
}

template <typename... Params>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, void (*kernel)(Params...),
                                                          int threads, std::size_t shared_bytes) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessor(
      blocks, reinterpret_cast<const void*>(kernel), threads, shared_bytes);
}

[[noreturn]] inline void __trap() { starsieve::emulator::die("the kernel trapped"); }
