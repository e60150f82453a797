// Bounds the spikes of the steps within a rung of each even one. A thread owns one window of bins.
// Few windows have the energy for a spike at any of those rates, and only there are taps applied.
#include "cuda/kernels/rungs.cuh"

namespace starsieve::gpu {

// Each element is a bin and the half bin after it.
using SpikeWindow = float4[kWindowBins];

__device__ inline float power_under_taps(const SpikeWindow& window, const float2* taps) {
  float re = 0;
  float im = 0;
#pragma unroll
  for (int i = 0; i < kWindowBins; ++i) {
    const float4 tap = reinterpret_cast<const float4*>(taps)[i];
    const float4 two = window[i];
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
  const int index = (rungs.first & 1) + blockIdx.y * (2 / rungs.stride);
  const int rung = rungs.first + index * rungs.stride;
  const int row = row_at(rungs, index);
  const int first_bin = thread_in_grid();
  const RungTotals& totals = task.totals[row];
  if (first_bin == 0) vet_rung(pass, task, totals, kSpike, rung - 1, rung + 1);
  const float bar = climbing_bar(pass, task, kSpike);
  if (bar == kInfinity || !is_like_noise(pass, rungs, totals)) return;

  SpikeWindow window;
  float energy = 0;
#pragma unroll
  for (int i = 0; i < kWindowBins; ++i) {
    const float4 two = window[i] = half_bins[row * length + ((first_bin + i) & (length - 1))];
    const float weight = i == 0 || i == kWindowBins - 1 ? kEndWeight : 1;
    energy += weight * (two.x * two.x + two.y * two.y + two.z * two.z + two.w * two.w);
  }
  constexpr auto kError = static_cast<float>(kSet.error);
  const PowerError error =
      PowerError::of_taps(kError, task.loudest_part, __int_as_float(totals.peak));
  const float least_power = error.least_measured(bar, 1);
  if (!(energy * task.spike_gain >= least_power)) return;

  const int end = first_job_from(pass, task, rung + 1);
#pragma unroll 1
  for (int job = first_job_from(pass, task, rung - 1); job < end; ++job) {
    const std::uint64_t shift = shift_of(pass.jobs[job].chirp, length, spectrum_of_block(rungs));
    const int entry =
        pass.jobs[job].first_taps + place_taps_log2(kSet, shift, pass.log2_length).fraction;
    const float power = power_under_taps(window, task.spike_taps + entry * kSet.count);
    if (power >= least_power) raise_ceiling(pass, job, kSpike, error.most_true(power, 1));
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
