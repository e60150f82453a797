// The two pieces of CUDA syntax that a plain C++ compiler cannot read. With these wrapped, the same
// kernels build with nvcc and for the emulator in tests/emulator.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>

namespace starsieve {

struct LaunchShape {
  dim3 grid;
  dim3 block;
  std::size_t shared_bytes = 0;  // of dynamic shared memory
  cudaStream_t stream = nullptr;
};

// Queues kernel(args...), and returns the error of the launch itself.
template <typename... Params, typename... Args>
[[nodiscard]] cudaError_t launch(void (*kernel)(Params...), const LaunchShape& shape,
                                 const Args&... args) {
#ifdef __CUDACC__
  kernel<<<shape.grid, shape.block, shape.shared_bytes, shape.stream>>>(args...);
#else
  emulator::queue_kernel(kernel, shape.grid, shape.block, shape.shared_bytes, shape.stream,
                         args...);
#endif
  return cudaGetLastError();
}

// The block's dynamic shared memory, aligned to 16 bytes.
template <typename T>
__device__ __forceinline__ T* dynamic_shared() {
#ifdef __CUDACC__
  extern __shared__ __align__(16) unsigned char dynamic_shared_bytes[];
  return reinterpret_cast<T*>(dynamic_shared_bytes);
#else
  return static_cast<T*>(emulator::dynamic_shared_memory());
#endif
}

}  // namespace starsieve
