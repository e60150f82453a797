// The sources of shared waterfalls: their samples, and a look at their spectra.
#include "cuda/kernels/parseval.cuh"
#include "cuda/kernels/row_reduction.cuh"
#include "cuda/kernels/sharing_kernels.h"
#include "cuda/kernels/turn.cuh"

namespace starsieve::gpu {

// A thread owns two neighbouring samples, and two of the zeros that follow their spectrum's
// samples. blockIdx.y is the group.
__global__ void dechirp_sources(Pass pass, PassGroups groups, float gain,
                                const float4* __restrict__ samples,
                                const float2* __restrict__ taper, float4* __restrict__ padded) {
  const int pair = thread_in_grid();
  if (pair >= pass.step_samples() / 2) return;
  const int row_pairs = pass.length() / 2;
  const int within = pair & (row_pairs - 1);
  const float4 two = samples[pair];
  const float2 gains = {taper[within].x * gain, taper[within].y * gain};
  const std::uint64_t chirp = groups.groups[blockIdx.y].chirp;
  const std::uint64_t n = 2 * pair;
  const float2 even = turn(two.x * gains.x, two.y * gains.x, chirp, n * n);
  const float2 odd = turn(two.z * gains.y, two.w * gains.y, chirp, (n + 1) * (n + 1));
  const int at = blockIdx.y * pass.step_samples() + 2 * pair - within;
  padded[at] = {even.x, even.y, odd.x, odd.y};
  padded[at + row_pairs] = {0, 0, 0, 0};
}

cudaError_t launch_source_dechirp(const Pass& pass, const PassGroups& groups, const float2* samples,
                                  const float* taper, float2* padded) {
  const dim3 grid(divide_up(pass.step_samples() / 2, kBlock), groups.count);
  const float gain = 1 / sqrtf(static_cast<float>(pass.length()));
  return launch(dechirp_sources, {grid, kBlock, 0, pass.stream}, pass, groups, gain,
                reinterpret_cast<const float4*>(samples), reinterpret_cast<const float2*>(taper),
                reinterpret_cast<float4*>(padded));
}

// An item is a bin and the half bin after it.
__global__ void vet_sources(Pass pass, PassGroups groups, RowSplit split,
                            const float4* __restrict__ sources, const float* tapered_means,
                            RowMeeting* meetings) {
  const RowShare share = share_of_thread(split);
  const int base = min(share.row, split.rows) << pass.log2_length;
  RowTotals totals =
      total_powers(share, sources, base, [](int, float2 two) { return fmaxf(two.x, two.y); });
  if (!reduce_row(split, share.row, meetings, totals)) return;

  const JobGroup group = groups.groups[share.row / pass.spectra];
  if (!agrees(totals.sum / (2 * pass.length()), tapered_means[share.row % pass.spectra])) {
    report_fault(pass, group.first_job, kWrongTransform);
  }
  for (int i = 0; totals.highest > kHighestSourcePeak && i < group.jobs; ++i) {
    suspect(pass, group.first_job + i);
  }
}

cudaError_t launch_vet_sources(const Pass& pass, const PassGroups& groups, const float2* sources,
                               const float* tapered_means, RowMeeting* meetings) {
  Pass of_sources = pass;
  of_sources.steps = groups.count;
  const RowSplit split = split_rows(of_sources, pass.length());
  return launch(vet_sources, {dim3(divide_up(split.threads(), kBlock)), kBlock, 0, pass.stream},
                pass, groups, split, reinterpret_cast<const float4*>(sources), tapered_means,
                meetings);
}

}  // namespace starsieve::gpu
