// Bounds the spikes of the steps within a rung of each even one. Few windows of bins have the
// energy for a spike at any of those rates. Only there are taps applied, and then by the whole
// warp:
//
//   bins           | a | b | c | d | e | f | g | h | i | j |     a thread reads one
//   windows        |<------------- 0 ------------->|             and sums the energies of eight
//                      |<------------- 1 ------------->|
//   ballot           0   1   0   0 ...
//   window 1         lane 0: steps 0, 32    lane 1: steps 1, 33    ...
#include "cuda/kernels/rungs.cuh"
#include "cuda/kernels/warp.cuh"

namespace starsieve::gpu {

// Of one rung. Each element is a bin and the half bin after it, and the band wraps around.
struct HalfBinRow {
  const float4* first;
  int length;

  __device__ float4 operator[](int bin) const { return __ldg(first + (bin & (length - 1))); }
  __device__ float energy(int bin) const {
    const float4 two = (*this)[bin];
    return two.x * two.x + two.y * two.y + two.z * two.z + two.w * two.w;
  }
};

// Of the window that starts at the thread's bin. Every thread of the block calls this.
__device__ inline float window_energy(const HalfBinRow& bins) {
  __shared__ float energies[kBlock + kWindowBins - 1];
  energies[threadIdx.x] = bins.energy(thread_in_grid());
  if (threadIdx.x < kWindowBins - 1) {
    energies[kBlock + threadIdx.x] = bins.energy(kBlock + thread_in_grid());
  }
  __syncthreads();
  float energy = 0;
#pragma unroll
  for (int i = 0; i < kWindowBins; ++i) {
    energy += (i == 0 || i == kWindowBins - 1 ? kEndWeight : 1) * energies[threadIdx.x + i];
  }
  return energy;
}

__device__ inline float power_under_taps(const HalfBinRow& bins, int first_bin,
                                         const float2* taps) {
  float re = 0;
  float im = 0;
#pragma unroll 2
  for (int i = 0; i < kWindowBins; ++i) {
    const float4 tap = reinterpret_cast<const float4*>(taps)[i];
    const float4 two = bins[first_bin + i];
    re += tap.x * two.x - tap.y * two.y + tap.z * two.z - tap.w * two.w;
    im += tap.x * two.y + tap.y * two.x + tap.z * two.w + tap.w * two.z;
  }
  return re * re + im * im;
}

// blockIdx.y counts the even rungs.
__global__ void bound_spikes(Pass pass, ClimbTask task, const float4* __restrict__ half_bins) {
  constexpr TapSet kSet = kSpikeTaps;
  const Rungs& rungs = task.rungs;
  const int length = pass.length();
  const int index = (rungs.first & 1) + blockIdx.y * (rungs.stride == 1 ? 2 : 1);
  const int rung = rungs.first + index * rungs.stride;
  const int row = row_at(rungs, index);
  const HalfBinRow bins = {half_bins + row * length, length};
  const float energy = window_energy(bins);

  const RungTotals& totals = task.totals[row];
  if (thread_in_grid() == 0) vet_rung(pass, task, totals, kSpike, rung - 1, rung + 1);
  const float bar = climbing_bar(pass, task, kSpike);
  if (bar == kInfinity || !is_like_noise(pass, rungs, totals)) return;
  constexpr auto kError = static_cast<float>(kSet.error);
  const PowerError error =
      PowerError::of_taps(kError, task.loudest_part, __int_as_float(totals.peak));
  const float least_power = error.least_measured(bar, 1);
  const unsigned windows = __ballot_sync(kAllLanes, energy * task.spike_gain >= least_power);
  if (windows == 0) return;

  const int end = first_job_from(pass, task, rung + 1);
#pragma unroll 1
  for (int job = first_job_from(pass, task, rung - 1) + lane_in_warp(); job < end; job += kWarp) {
    const std::uint64_t shift = shift_of(pass.jobs[job].chirp, length, spectrum_of_block(rungs));
    const int entry =
        pass.jobs[job].first_taps + place_taps_log2(kSet, shift, pass.log2_length).fraction;
    float highest = 0;
    for (unsigned left = windows; left != 0; left &= left - 1) {
      const int first_bin = thread_in_grid() - lane_in_warp() + __ffs(left) - 1;
      highest =
          fmaxf(highest, power_under_taps(bins, first_bin, task.spike_taps + entry * kSet.count));
    }
    if (highest >= least_power) raise_ceiling(pass, job, kSpike, error.most_true(highest, 1));
  }
}

cudaError_t launch_coarse_spikes(const Pass& pass, const ClimbTask& task, const float2* half_bins) {
  const Rungs& rungs = task.rungs;
  const int even_rungs = divide_up(rungs.count - (rungs.first & 1), 2 / rungs.stride);
  const dim3 grid(pass.length() / kBlock, even_rungs, rungs.spectra);
  return launch(bound_spikes, {grid, kBlock, 0, pass.stream}, pass, task,
                reinterpret_cast<const float4*>(half_bins));
}

}  // namespace starsieve::gpu
