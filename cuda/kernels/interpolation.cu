// The powers of a group's steps, from their source. A change of rate moves each spectrum along by
// its own number of bins. A thread keeps its place in the source, in registers, and lets the bin
// that it writes move instead:
//
//   source, half bins    | 2k | 2k+1 | 2k+2 | 2k+3 | 2k+4 | 2k+5 |    read once for 64 steps
//   even first half bin  | t0 |  t1  |  t2  |  t3  |  t4  |  0   |    → bin k - shift
//   odd                  | 0  |  t0  |  t1  |  t2  |  t3  |  t4  |
#include "cuda/kernels/nominate.cuh"
#include "cuda/kernels/sharing_kernels.h"
#include "engine/plan/shortcuts/shift_taps.h"

namespace starsieve::gpu {

inline constexpr int kSourceBins = (kWaterfallTaps.count + 1) / 2;
inline constexpr int kPlacesPerThread = 2;
inline constexpr int kInterpolationBlock = kShortestShared / kPlacesPerThread;
inline constexpr int kStepsPerBlock = 64;

// For one spectrum of one step.
struct alignas(16) Recipe {
  float2 taps[2 * kSourceBins];
  int shift;    // in bins
  float blank;  // added to each power
};

// A step that is a suspect already gets the same power throughout, in which nothing is found.
__device__ inline void write_recipe(const Pass& pass, const InterpolationTask& task,
                                    std::uint64_t source_chirp, int job, int t, Recipe& recipe) {
  constexpr TapSet kSet = kWaterfallTaps;
  const std::uint64_t shift = shift_of(pass.jobs[job].chirp - source_chirp, pass.length(), t);
  const TapPlace place = place_taps_log2(kSet, shift, pass.log2_length);
  const float2* taps = task.taps + (pass.jobs[job].first_taps + place.fraction) * kSet.count;
  const bool blank = is_suspect(pass, job);
#pragma unroll
  for (int i = 0; i < 2 * kSourceBins; ++i) {
    const int tap = i - (place.first_half_bin & 1);
    recipe.taps[i] = blank || tap < 0 || tap >= kSet.count ? float2{0, 0} : taps[tap];
  }
  recipe.shift = place.first_half_bin / 2;
  recipe.blank = blank ? 1 : 0;
}

__device__ inline float power_by(const Recipe& recipe, const float4 (&window)[kSourceBins]) {
  float re = 0;
  float im = 0;
#pragma unroll
  for (int i = 0; i < kSourceBins; ++i) {
    const float2 whole = recipe.taps[2 * i];
    const float2 half = recipe.taps[2 * i + 1];
    const float4 two = window[i];
    re = re + whole.x * two.x - whole.y * two.y + half.x * two.z - half.y * two.w;
    im = im + whole.x * two.y + whole.y * two.x + half.x * two.w + half.y * two.z;
  }
  return recipe.blank + re * re + im * im;
}

// A block lies within one spectrum. blockIdx.z is the group, and blockIdx.y a share of its steps.
__global__ void interpolate_powers(Pass pass, PassGroups groups, InterpolationTask task,
                                   const float4* __restrict__ sources) {
  __shared__ Recipe recipes[kStepsPerBlock];
  const JobGroup group = groups.groups[blockIdx.z];
  const int first_job = group.first_job + blockIdx.y * kStepsPerBlock;
  const int steps = min(kStepsPerBlock, group.first_job + group.jobs - first_job);
  if (steps <= 0) return;
  const int first_place = blockIdx.x * kShortestShared + threadIdx.x;
  const int t = first_place >> pass.log2_length;
  const int row = t << pass.log2_length;
  const int last_bin = pass.length() - 1;
  if (const int step = threadIdx.x; step < steps) {
    write_recipe(pass, task, group.chirp, first_job + step, t, recipes[step]);
  }

  float4 windows[kPlacesPerThread][kSourceBins];
#pragma unroll
  for (int p = 0; p < kPlacesPerThread; ++p) {
#pragma unroll
    for (int i = 0; i < kSourceBins; ++i) {
      const int bin = (first_place + p * kInterpolationBlock + i) & last_bin;
      windows[p][i] = sources[blockIdx.z * pass.step_samples() + row + bin];
    }
  }
  const float mean = pass.spectrum_means[t];
  const float least_spike = pass.error.least_measured(task.spike_bar * mean, 1);
  __syncthreads();

  float* powers = task.power + first_job * pass.step_samples() + row;
#pragma unroll 2
  for (int step = 0; step < steps; ++step, powers += pass.step_samples()) {
    const Recipe recipe = recipes[step];
    float highest = 0;
#pragma unroll
    for (int p = 0; p < kPlacesPerThread; ++p) {
      const float power = power_by(recipe, windows[p]);
      powers[(first_place + p * kInterpolationBlock - recipe.shift) & last_bin] = power;
      highest = fmaxf(highest, power);
    }
    if (highest < least_spike) continue;
    raise_ceiling(pass, first_job + step, kSpike, pass.error.most_true(highest, 1) / mean);
  }
}

cudaError_t launch_interpolation(const Pass& pass, const PassGroups& groups, const float2* sources,
                                 const InterpolationTask& task) {
  int most_jobs = 0;
  for (int i = 0; i < groups.count; ++i) {
    if (groups.groups[i].jobs > most_jobs) most_jobs = groups.groups[i].jobs;
  }
  const dim3 grid(pass.step_samples() / kShortestShared, divide_up(most_jobs, kStepsPerBlock),
                  groups.count);
  return launch(interpolate_powers, {grid, kInterpolationBlock, 0, pass.stream}, pass, groups, task,
                reinterpret_cast<const float4*>(sources));
}

// A thread owns one power.
__global__ void spot_check(Pass pass, const float2* __restrict__ spectra,
                           const float* __restrict__ power) {
  const int index = thread_in_grid();
  if (index >= pass.step_samples() || is_suspect(pass, 0)) return;
  const float2 bin = spectra[index];
  const float difference = sqrtf(power[index]) - sqrtf(bin.x * bin.x + bin.y * bin.y);
  if (!(fabsf(difference) <= kSigmas * pass.error.amplitude)) {
    report_fault(pass, 0, kWrongInterpolation);
  }
}

cudaError_t launch_spot_check(const Pass& pass, const float2* spectra, const float* power) {
  return launch(spot_check, {dim3(divide_up(pass.step_samples(), kBlock)), kBlock, 0, pass.stream},
                pass, spectra, power);
}

}  // namespace starsieve::gpu
