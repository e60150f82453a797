// The spectra of a ladder's rungs, at every half bin. In each kernel here and in those that read
// them, blockIdx.y is the rung and blockIdx.z the spectrum.
#pragma once

#include "cuda/kernels/dechirp.cuh"
#include "cuda/kernels/ladder_kernels.h"
#include "cuda/kernels/spectra.cuh"
#include "engine/plan/shortcuts/ladder_margins.h"

namespace starsieve::gpu {

// With a bin above this many means, a spectrum is too unlike noise for the margins.
inline constexpr float kHighestRungPeak = 100;
// A bin above this may be a tone, which the next rate can spread or put between bins.
inline constexpr float kHighestCalmPower = 12;

__device__ inline int spectrum_of_block(const Rungs& rungs) {
  return rungs.first_spectrum + blockIdx.z;
}
__device__ inline int row_at(const Rungs& rungs, int index) {
  return blockIdx.z * rungs.count + index;
}
__device__ inline std::uint64_t chirp_at(const Rungs& rungs, int index) {
  return rungs.quadratic * static_cast<std::uint64_t>(rungs.first + index * rungs.stride);
}
// What the mean power of a rung's spectrum has to be. Faint ones are left out, as zeros.
__device__ inline float usual_power(const Pass& pass, const Rungs& rungs) {
  return pass.spectrum_means[spectrum_of_block(rungs)] >= kFaintSpectrum ? 1 : 0;
}

// The first job at or above a rung.
__device__ inline int first_job_from(const Pass& pass, const ClimbTask& task, int rung) {
  int low = 0;
  for (int high = pass.steps; low < high;) {
    const int middle = (low + high) / 2;
    if (task.steps[middle].rung < rung) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

// For a probe, only its own spectrum counts, and the plain kernels have measured that.
__device__ inline float climbing_bar(const Pass& pass, const ClimbTask& task, Finder finder) {
  if (!pass.probed) return fmaxf(task.bars[finder], __int_as_float(pass.totals->bars[finder]));
  if (!is_probe(pass, {0, spectrum_of_block(task.rungs), finder})) return kInfinity;
  return kProbeShare * __uint_as_float(float_bits(pass.outcomes[0].probe_measures[finder]));
}

__device__ inline bool is_like_noise(const Pass& pass, const Rungs& rungs,
                                     const RungTotals& totals) {
  return usual_power(pass, rungs) > 0 && __int_as_float(totals.peak) <= kHighestRungPeak;
}

// One thread does this for each row that a finder uses. The jobs from `lowest_rung` to below
// `end_rung` depend on the row.
__device__ inline void vet_rung(const Pass& pass, const ClimbTask& task, const RungTotals& totals,
                                Finder finder, int lowest_rung, int end_rung) {
  const float half_bins = 2.0F * pass.length();
  if (!agrees(totals.power / half_bins, usual_power(pass, task.rungs)) ||
      (finder == kAutocorr && !agrees(totals.transformed / half_bins, totals.ripple))) {
    report_fault(pass, 0, kWrongTransform);
  }
  const bool silent = pass.spectrum_means[spectrum_of_block(task.rungs)] == 0;
  if (silent || is_like_noise(pass, task.rungs, totals)) return;
  const int end = first_job_from(pass, task, end_rung);
  for (int job = first_job_from(pass, task, lowest_rung); job < end; ++job) {
    raise_ceiling(pass, job, finder, kInfinity);
  }
}

// Every lane of the warp calls this.
__device__ inline void add_to_total(float* total, float part) {
  for (int distance = kWarp / 2; distance > 0; distance /= 2) {
    part += __shfl_xor_sync(~0U, part, distance);
  }
  if (threadIdx.x % kWarp == 0 && part != 0) atomicAdd(total, part);
}

// For a kernel that strides over each row's bins: few enough threads that they seldom meet at the
// totals, and enough to fill a large card.
inline LaunchShape summing_shape(const Pass& pass, const Rungs& rungs) {
  constexpr int kMostBinsPerThread = 32;
  constexpr int kFewestThreads = 1 << 17;
  int blocks = divide_up(pass.length(), kBlock * kMostBinsPerThread);
  while (pass.length() >= kLongLength && blocks * kBlock < pass.length() &&
         blocks * kBlock * rungs.rows() < kFewestThreads) {
    blocks *= 2;
  }
  return {dim3(blocks, rungs.count, rungs.spectra), kBlock, 0, pass.stream};
}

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
    part.calm_ripple += higher <= kHighestCalmPower ? square : 0;
    if (const int distance = min(bin, length - bin); distance <= 2 * bins_a_rung) {
      const float size = fmaxf(higher - 1, 1.0F);
      part.edge_ripple += size * size * edge_weight(distance, bins_a_rung);
    }
  }

  RungTotals& totals = task.totals[row];
  for (int distance = kWarp / 2; distance > 0; distance /= 2) {
    peak = fmaxf(peak, __shfl_xor_sync(~0U, peak, distance));
  }
  if (threadIdx.x % kWarp == 0) atomicMax(&totals.peak, __float_as_int(peak));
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
