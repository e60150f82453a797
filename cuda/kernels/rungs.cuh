// What the kernels of a ladder share. In each of them, blockIdx.y is the rung and blockIdx.z the
// spectrum.
#pragma once

#include "cuda/kernels/ladder_kernels.h"
#include "cuda/kernels/parseval.cuh"
#include "cuda/kernels/turn.cuh"
#include "cuda/kernels/warp.cuh"
#include "engine/plan/shortcuts/ladder_margins.h"

namespace starsieve::gpu {

// With a bin above this many means, a spectrum is too unlike noise for the margins.
inline constexpr float kHighestRungPeak = 100;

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
  const float sum = warp_sum(part);
  if (lane_in_warp() == 0 && sum != 0) atomicAdd(total, sum);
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

}  // namespace starsieve::gpu
