// The spectra of a ladder's rungs, at every half bin, and their totals.
#include "cuda/kernels/rungs.cuh"

namespace starsieve::gpu {

// A thread owns two neighbouring samples, and two of the zeros that follow the spectrum's samples.
__global__ void dechirp_rungs(Pass pass, ClimbTask task, const float4* __restrict__ samples,
                              float4* __restrict__ padded) {
  const int pairs = pass.length() / 2;
  const int pair = thread_in_grid();
  const int t = spectrum_of_block(task.rungs);
  const int row = row_at(task.rungs, blockIdx.y);
  if (pair == 0) task.totals[row] = {};

  const float energy = pass.spectrum_means[t] * pass.length();
  const float gain = usual_power(pass, task.rungs) > 0 ? 1 / sqrtf(energy) : 0;
  const std::uint64_t chirp = chirp_at(task.rungs, blockIdx.y);
  const std::uint64_t n = 2 * (t * pairs + pair);
  const float4 two = samples[t * pairs + pair];
  const float2 even = turn(two.x * gain, two.y * gain, chirp, n * n);
  const float2 odd = turn(two.z * gain, two.w * gain, chirp, (n + 1) * (n + 1));
  padded[2 * row * pairs + pair] = {even.x, even.y, odd.x, odd.y};
  padded[(2 * row + 1) * pairs + pair] = {0, 0, 0, 0};
}

cudaError_t launch_rung_dechirp(const Pass& pass, const ClimbTask& task, const float2* samples,
                                float2* padded) {
  const dim3 grid(pass.length() / 2 / kBlock, task.rungs.count, task.rungs.spectra);
  return launch(dechirp_rungs, {grid, kBlock, 0, pass.stream}, pass, task,
                reinterpret_cast<const float4*>(samples), reinterpret_cast<float4*>(padded));
}

// The ripple of a bin is written as a real part, and that of the half bin after it as an imaginary
// part. As many zeros follow.
__global__ void total_rungs(Pass pass, ClimbTask task, const float4* __restrict__ half_bins,
                            float2* __restrict__ ripple) {
  const int length = pass.length();
  const int row = row_at(task.rungs, blockIdx.y);
  const int bins_a_rung = 4 * spectrum_of_block(task.rungs) + 2;
  const float usual = usual_power(pass, task.rungs);
  RungTotals part = {};
  float peak = 0;
#pragma unroll 4
  for (int bin = thread_in_grid(); bin < length; bin += gridDim.x * kBlock) {
    const float4 two = half_bins[row * length + bin];
    const float whole = two.x * two.x + two.y * two.y;
    const float half = two.z * two.z + two.w * two.w;
    const float higher = fmaxf(whole, half);
    part.power += whole + half;
    peak = fmaxf(peak, higher);
    if (ripple == nullptr) continue;

    const float2 value = {whole - usual, half - usual};
    ripple[2 * row * length + bin] = value;
    ripple[(2 * row + 1) * length + bin] = {0, 0};
    const float square = value.x * value.x + value.y * value.y;
    part.ripple += square;
    part.calm_ripple += higher <= highest_calm_power() ? square : 0;
    if (const int distance = min(bin, length - bin); distance <= 2 * bins_a_rung) {
      const float size = fmaxf(higher - 1, 1.0F);
      part.edge_ripple += size * size * edge_weight(distance, bins_a_rung);
    }
  }

  RungTotals& totals = task.totals[row];
  peak = warp_max(peak);
  if (lane_in_warp() == 0) atomicMax(&totals.peak, __float_as_int(peak));
  add_to_total(&totals.power, part.power);
  if (ripple == nullptr) return;
  add_to_total(&totals.ripple, part.ripple);
  add_to_total(&totals.calm_ripple, part.calm_ripple);
  add_to_total(&totals.edge_ripple, part.edge_ripple);
}

cudaError_t launch_rung_totals(const Pass& pass, const ClimbTask& task, const float2* half_bins,
                               float2* ripple) {
  return launch(total_rungs, summing_shape(pass, task.rungs), pass, task,
                reinterpret_cast<const float4*>(half_bins), ripple);
}

}  // namespace starsieve::gpu
