// Dechirping. A thread owns two neighbouring samples, and writes them for several steps.
#include "cuda/kernels/turn.cuh"

namespace starsieve::gpu {

// Enough that reading the samples costs little beside writing them.
inline constexpr int kStepsPerThread = 8;

__global__ void dechirp(Pass pass, float gain, const float4* __restrict__ samples,
                        float4* __restrict__ dechirped) {
  const int pairs = pass.step_samples() / 2;
  const int pair = thread_in_grid();
  if (pair >= pairs) return;
  const float4 two = samples[pair];
  const std::uint64_t n = 2 * pair;
  const int first_job = blockIdx.y * kStepsPerThread;
  const int end_job = min(first_job + kStepsPerThread, pass.steps);
  for (int job = first_job; job < end_job; ++job) {
    const std::uint64_t chirp = pass.jobs[job].chirp;
    const float2 even = turn(two.x * gain, two.y * gain, chirp, n * n);
    const float2 odd = turn(two.z * gain, two.w * gain, chirp, (n + 1) * (n + 1));
    dechirped[job * pairs + pair] = {even.x, even.y, odd.x, odd.y};
  }
}

cudaError_t launch_dechirp(const Pass& pass, const float2* samples, float2* dechirped) {
  const dim3 grid(divide_up(pass.step_samples() / 2, kBlock),
                  divide_up(pass.steps, kStepsPerThread));
  const float gain = 1 / sqrtf(static_cast<float>(pass.length()));
  return launch(dechirp, {grid, kBlock, 0, pass.stream}, pass, gain,
                reinterpret_cast<const float4*>(samples), reinterpret_cast<float4*>(dechirped));
}

}  // namespace starsieve::gpu
