// One small program, with a choice of planted defects. scripts/check-kernels expects the emulator
// to catch each of them, and to pass the program without any.
#include <cstdio>
#include <string_view>

#include "cuda/kernels/launch.cuh"

namespace starsieve {
namespace {

constexpr int kPlantedThreads = 96;
constexpr int kPlantedBlocks = 3;
constexpr int kPlantedCount = kPlantedThreads * kPlantedBlocks;

struct Defects {
  bool race, warp_race, overrun, shared_overrun, misaligned, missing_wait;
};

// Reverses each block's indices, then swaps neighbours.
__global__ void permute(float* out, unsigned* done, Defects defects) {
  __shared__ float tile[kPlantedThreads];
  float* swapped = dynamic_shared<float>();
  const unsigned thread = threadIdx.x;
  tile[thread] = static_cast<float>(thread);
  if (!defects.race) __syncthreads();
  swapped[thread] = tile[kPlantedThreads - 1 - thread + (defects.shared_overrun ? 1 : 0)];
  if (!defects.warp_race) __syncwarp();
  out[blockIdx.x * kPlantedThreads + thread + (defects.overrun ? 1 : 0)] = swapped[thread ^ 1];
  if (defects.misaligned) *reinterpret_cast<float2*>(out + 1) = {0, 0};
  atomicAdd(done, 1);
}

bool permutes_rightly(const Defects& defects) {
  float* on_device = nullptr;
  float* on_host = nullptr;
  unsigned* done = nullptr;
  cudaMalloc(&on_device, kPlantedCount * sizeof(float));
  cudaMalloc(&done, sizeof(unsigned));
  cudaMallocHost(&on_host, kPlantedCount * sizeof(float));
  const LaunchShape shape{kPlantedBlocks, kPlantedThreads, kPlantedThreads * sizeof(float)};
  bool right = launch(permute, shape, on_device, done, defects) == cudaSuccess;
  cudaMemcpyAsync(on_host, on_device, kPlantedCount * sizeof(float), cudaMemcpyDeviceToHost);
  if (!defects.missing_wait) cudaStreamSynchronize(nullptr);
  std::printf("first value: %g\n", fabsf(on_host[0]));
  for (int at = 0; at < kPlantedCount; ++at) {
    right = right && on_host[at] == kPlantedThreads - 1 - (at % kPlantedThreads ^ 1);
  }
  return right;
}

}  // namespace
}  // namespace starsieve

int main(int argc, char** argv) {
  const std::string_view defect = argc > 1 ? argv[1] : "";
  return starsieve::permutes_rightly({defect == "race", defect == "warp-race", defect == "overrun",
                                      defect == "shared-overrun", defect == "misaligned",
                                      defect == "missing-wait"})
             ? 0
             : 1;
}
