// What each made-up card can do.
#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>

namespace starsieve::emulator {

inline constexpr int kMostBlockThreads = 1024;
inline constexpr std::size_t kPlainSharedBytes = std::size_t{48} << 10;  // without opting in
inline constexpr std::size_t kTextureAlignment = 512;
inline constexpr std::size_t kTexturePitchAlignment = 32;

cudaDeviceProp card_properties(int device);

struct KernelImage {
  cudaError_t error = cudaSuccess;
  int target = 0;  // of the embedded code that the card would take
  int machine_code = 0;
};

KernelImage kernel_image(int device);

}  // namespace starsieve::emulator
