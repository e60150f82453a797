// How a kernel hands a row to the judge.
#pragma once

#include "cuda/kernels/kernels.h"
#include "cuda/kernels/launch.cuh"
#include "engine/plan/margins.h"

namespace starsieve::gpu {

inline constexpr int kWarp = 32;
inline constexpr int kBlock = 256;
inline constexpr float kPi = 3.14159265358979F;

__device__ inline int thread_in_grid() { return blockIdx.x * blockDim.x + threadIdx.x; }

struct Row {
  int job;
  int index;
  Finder finder;
};

// A measure, and the bounds within which the judge's lies.
struct Score {
  float lowest;
  float measure;
  float highest;
};

__device__ inline void report_fault(const Pass& pass, int job, Fault fault) {
  atomicOr(&pass.outcomes[job].faults, static_cast<unsigned>(fault));
}

__device__ inline void raise_ceiling(const Pass& pass, int job, Finder finder, float ceiling) {
  atomicMax(&pass.outcomes[job].ceilings[finder], __float_as_int(ceiling));
}

// Leaves a step that has taken a shortcut to the plain kernels.
__device__ inline void suspect(const Pass& pass, int job) {
  raise_ceiling(pass, job, kSpike, kInfinity);
}
__device__ inline bool is_suspect(const Pass& pass, int job) {
  return pass.outcomes[job].ceilings[kSpike] == __float_as_int(kInfinity);
}

// The card does a whole step again in far less time than the judge takes for a row, so nothing is
// nominated from rough powers. When the list is full, the judge gets every row of the step.
__device__ inline void nominate(const Pass& pass, const Row& row, const Finding& finding = {}) {
  if (pass.is_rough()) return suspect(pass, row.job);
  const unsigned long long place = atomicAdd(&pass.totals->nominated, 1ULL);
  if (place < kMostNominations) {
    pass.nominations[place] = {pass.jobs[row.job].step, static_cast<unsigned>(row.index),
                               row.finder, finding};
  } else {
    atomicOr(&pass.outcomes[row.job].crowded, 1U << row.finder);
  }
}

// Raises the batch's bar to what `score` surely reaches, and returns the bar as it then stands.
__device__ inline float raise_bar(const Pass& pass, Finder finder, const Score& score,
                                  float threshold) {
  const float sure = fmaxf(fminf(score.lowest, threshold), 0.0F);
  return fmaxf(sure, __int_as_float(atomicMax(&pass.totals->bars[finder], __float_as_int(sure))));
}

__device__ inline bool is_probe(const Pass& pass, const Row& row) {
  return pass.probed &&
         pass.jobs[row.job].probe_rows[row.finder] == static_cast<unsigned>(row.index);
}

// If the row is a probe, keeps the highest measure of any of its parts.
__device__ inline void answer_probe(const Pass& pass, const Row& row, float measure) {
  if (!is_probe(pass, row)) return;
  atomicMax(&pass.outcomes[row.job].probe_measures[row.finder],
            ordered_bits(__float_as_uint(measure)));
}

// For a row that is too faint for single precision in these spectra. If they were made of zeros
// alone, it holds nothing at any precision.
__device__ inline void nominate_unseen(const Pass& pass, const Row& row, int first_spectrum,
                                       int spectra) {
  answer_probe(pass, row, kUnmeasured);
  int t = 0;
  while (t < spectra && pass.spectrum_means[first_spectrum + t] == 0) ++t;
  if (t < spectra) nominate(pass, row);
}

}  // namespace starsieve::gpu
