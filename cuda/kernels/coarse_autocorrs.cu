// Bounds the autocorrelations of the steps between two rungs, from the eight rungs around them.
//
// Term m of the cosine transform is the real part of two linear autocorrelations, at the lags m/2
// (near) and N - m/2 (far), each turned by an angle that follows from the rate. Unturned, they
// change slowly enough to be interpolated. A float4 holds near, then far.
//
//   rung       0   1   2   3       4   5   6   7   8    a thread owns one term, and climbs
//   history  |<--------- in registers -------->|   ↑    the one load for the next gap
//   gate                   x   x   x                    the size at both ends, and midway
//   steps                  |||||||||                    only past the gate: 8 taps, and the turn
#include "cuda/kernels/rungs.cuh"

namespace starsieve::gpu {

// Gaps between rungs. A thread reads seven rungs more than this.
inline constexpr int kGapsPerThread = 32;

// How far a rate turns term 1 of spectrum t, in units of 2^-64 of a turn.
__device__ inline std::uint64_t turn_of_terms(std::uint64_t chirp, int length, int t) {
  return shift_of(chirp, length / 2, t);
}

// The ripple's transform Z holds the whole bins' sum E and the half bins' sum O as Z[m] = E + iO.
// Near and far are (E ± O · exp(iπm/2N)) / 2.
__global__ void separate_lags(Pass pass, ClimbTask task, const float2* __restrict__ transformed,
                              float4* __restrict__ lags) {
  const int length = pass.length();
  const int row = row_at(task.rungs, blockIdx.y);
  const float2* z = transformed + 2 * row * length;
  const std::uint64_t half_bin = std::uint64_t{1} << (62 - pass.log2_length);
  const std::uint64_t own =
      turn_of_terms(chirp_at(task.rungs, blockIdx.y), length, spectrum_of_block(task.rungs));
  float whole_energy = 0;
  float lag_energy = 0;
#pragma unroll 2
  for (int m = thread_in_grid(); m < length; m += gridDim.x * kBlock) {
    const float2 plus = z[m];
    const float2 minus = z[m == 0 ? length : 2 * length - m];
    whole_energy += plus.x * plus.x + plus.y * plus.y + minus.x * minus.x + minus.y * minus.y;
    if (m >= length / 2) continue;
    const float2 e = turn((plus.x + minus.x) / 4, (plus.y - minus.y) / 4, own, m);
    const float2 o = turn((plus.y + minus.y) / 4, (minus.x - plus.x) / 4, own + half_bin, m);
    lags[row * (length / 2) + m] = {e.x + o.x, e.y + o.y, e.x - o.x, e.y - o.y};
    const float energy = e.x * e.x + e.y * e.y + o.x * o.x + o.y * o.y;
    if (m > 0) lag_energy += fminf(energy, most_lag_share() / 2 * length);
  }
  add_to_total(&task.totals[row].transformed, whole_energy);
  add_to_total(&task.totals[row].lags, lag_energy);
}

cudaError_t launch_lags(const Pass& pass, const ClimbTask& task, const float2* transformed,
                        float4* lags) {
  return launch(separate_lags, summing_shape(pass, task.rungs), pass, task, transformed, lags);
}

using LagHistory = float4[kRateTaps];

__device__ inline float4 interpolate(const LagHistory& history, const float* taps) {
  float4 sum = {0, 0, 0, 0};
#pragma unroll
  for (int j = 0; j < kRateTaps; ++j) {
    const float4 lag = history[j];
    const float tap = taps[j];
    sum = {sum.x + tap * lag.x, sum.y + tap * lag.y, sum.z + tap * lag.z, sum.w + tap * lag.w};
  }
  return sum;
}

// No turning makes the term larger.
__device__ inline float size_of(float4 lags) {
  return sqrtf(lags.x * lags.x + lags.y * lags.y) + sqrtf(lags.z * lags.z + lags.w * lags.w);
}

__device__ inline float term_at(const Pass& pass, float4 lags, std::uint64_t chirp, int t, int m) {
  const int length = pass.length();
  const std::uint64_t half_bin = std::uint64_t{1} << (62 - pass.log2_length);
  const std::uint64_t near = (half_bin - turn_of_terms(chirp, length, t)) * m;
  const std::uint64_t far = near + shift_of(chirp, length, t) * length;
  return fabsf(turn(lags.x, lags.y, near, 1).x + turn(lags.z, lags.w, far, 1).x);
}

// For the gap between these two rungs.
__device__ inline LagMargin<float> margin_between(const ClimbTask& task, const RungTotals& below,
                                                  const RungTotals& above, int length) {
  const float others = fminf(below.lags * below.calm_ripple / fmaxf(below.ripple, 1.0F),
                             above.lags * above.calm_ripple / fmaxf(above.ripple, 1.0F));
  return {least_lag_mean(static_cast<float>(length), others, length),
          sqrtf(fmaxf(below.edge_ripple, above.edge_ripple)), task.loudest_part};
}

// A thread owns one term of one spectrum, and carries its history up the gaps that blockIdx.y has.
__global__ void bound_autocorrs(Pass pass, ClimbTask task, MidwayTaps midway,
                                const float4* __restrict__ lags) {
  __shared__ float least_terms[kGapsPerThread];
  const Rungs& rungs = task.rungs;
  const int length = pass.length();
  const int m = thread_in_grid();
  const int first = blockIdx.y * kGapsPerThread;
  const int gaps = min(kGapsPerThread, rungs.count - (kRateTaps - 1) - first);
  const RungTotals* totals = task.totals + row_at(rungs, first);
  if (m < gaps + kRateTaps - 1) {
    const int lowest = rungs.first + first + m - (kRateTaps - 1 - kRungsBelow);
    vet_rung(pass, task, totals[m], kAutocorr, lowest, lowest + kRateTaps);
  }
  if (const int gap = threadIdx.x; gap < gaps) {
    const RungTotals* below = totals + gap + kRungsBelow;
    least_terms[gap] = is_like_noise(pass, rungs, *below)
                           ? margin_between(task, below[0], below[1], length)
                                 .least_term(climbing_bar(pass, task, kAutocorr))
                           : kInfinity;
  }
  __syncthreads();
  if (m < max(task.least_delay, 1)) return;

  const float4* column = lags + row_at(rungs, first) * (length / 2) + m;
  LagHistory history;
  float largest = 0;
#pragma unroll
  for (int j = 1; j < kRateTaps; ++j) {
    history[j] = column[(j - 1) * (length / 2)];
    largest = fmaxf(largest, size_of(history[j]));
  }
#pragma unroll 1
  for (int gap = 0; gap < gaps; ++gap) {
#pragma unroll
    for (int j = 1; j < kRateTaps; ++j) history[j - 1] = history[j];
    history[kRateTaps - 1] = column[(gap + kRateTaps - 1) * (length / 2)];
    largest = fmaxf(largest, size_of(history[kRateTaps - 1]));
    const float excess = fmaxf(largest - least_terms[gap], 0.0F);
    const float size =
        fmaxf(size_of(interpolate(history, midway.taps)),
              fmaxf(size_of(history[kRungsBelow]), size_of(history[kRungsBelow + 1])));
    if (!(size >= lag_gate(least_terms[gap], excess))) continue;

    const RungTotals* below = totals + gap + kRungsBelow;
    const int rung = rungs.first + first + gap + kRungsBelow;
    const int end = first_job_from(pass, task, rung + 1);
#pragma unroll 1
    for (int job = first_job_from(pass, task, rung); job < end; ++job) {
      const float term =
          lag_blur(excess) + term_at(pass, interpolate(history, task.steps[job].rate_taps),
                                     pass.jobs[job].chirp, spectrum_of_block(rungs), m);
      if (!(term >= least_terms[gap])) continue;
      raise_ceiling(pass, job, kAutocorr,
                    margin_between(task, below[0], below[1], length).ceiling(term));
    }
  }
}

cudaError_t launch_coarse_autocorrs(const Pass& pass, const ClimbTask& task,
                                    const MidwayTaps& midway, const float4* lags) {
  const dim3 grid(pass.length() / 2 / kBlock,
                  divide_up(task.rungs.count - (kRateTaps - 1), kGapsPerThread),
                  task.rungs.spectra);
  return launch(bound_autocorrs, {grid, kBlock, 0, pass.stream}, pass, task, midway, lags);
}

}  // namespace starsieve::gpu
