// Chooses, on the card, the steps that a shortcut could not clear, so that the same batch can do
// them plainly. A block owns one list.
#include "cuda/kernels/nominate.cuh"

namespace starsieve::gpu {

// Scores are never negative, so their bits sort as they do.
__global__ void choose_suspects(Pass batch, SuspectTask task) {
  __shared__ int leading[kSpectrumFinders];
  __shared__ int taken;
  const SuspectList list = task.lists[blockIdx.x];
  const int end = list.first_job + list.jobs;
  if (threadIdx.x == 0) taken = leading[kSpike] = leading[kAutocorr] = 0;
  __syncthreads();
  for (int job = list.first_job + threadIdx.x; task.leaders_only && job < end; job += kBlock) {
    for (int finder = 0; finder < kSpectrumFinders; ++finder) {
      const int ceiling = batch.outcomes[job].ceilings[finder];
      if (ceiling > 0 && ceiling < __float_as_int(kInfinity)) atomicMax(&leading[finder], ceiling);
    }
  }
  __syncthreads();

  for (int job = list.first_job + threadIdx.x; job < end; job += kBlock) {
    int* ceilings = batch.outcomes[job].ceilings;
    bool suspect = false;
#pragma unroll
    for (int finder = 0; finder < kSpectrumFinders; ++finder) {
      const int bar = max(__float_as_int(task.bars[finder]), batch.totals->bars[finder]);
      suspect |= ceilings[finder] >= max(bar, 1) &&
                 (!task.leaders_only || ceilings[finder] == leading[finder]);
    }
    const int spare = suspect ? atomicAdd(&taken, 1) : list.spares;
    if (spare >= list.spares) continue;
    task.jobs[list.first_spare + spare] = task.jobs[job];
    batch.outcomes[list.first_spare + spare].taken_job = job + 1;
    ceilings[kSpike] = ceilings[kAutocorr] = 0;
  }
}

cudaError_t launch_choose_suspects(const Pass& batch, const SuspectTask& task) {
  return launch(choose_suspects, {dim3(task.count), kBlock, 0, batch.stream}, batch, task);
}

}  // namespace starsieve::gpu
