// Reading texture objects.
#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>

namespace starsieve::emulator {

void fetch_texel(cudaTextureObject_t texture, int index, void* out, std::size_t bytes);
void sample_texture(cudaTextureObject_t texture, int dimensions, float x, float y, void* out,
                    std::size_t bytes);

}  // namespace starsieve::emulator

template <typename T>
T tex1Dfetch(cudaTextureObject_t texture, int index) {
  T texel;
  starsieve::emulator::fetch_texel(texture, index, &texel, sizeof texel);
  return texel;
}

template <typename T>
T tex1D(cudaTextureObject_t texture, float x) {
  T texel;
  starsieve::emulator::sample_texture(texture, 1, x, 0, &texel, sizeof texel);
  return texel;
}

template <typename T>
T tex2D(cudaTextureObject_t texture, float x, float y) {
  T texel;
  starsieve::emulator::sample_texture(texture, 2, x, y, &texel, sizeof texel);
  return texel;
}
