// The kernels, as the host sees them. Each function queues work on the pass's stream and returns
// the error of the launch. Buffers are laid out as [step][time][bin].
#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>

#include "cuda/kernels/pass.h"

namespace starsieve::gpu {

// Loads the kernels onto the current card, and lets folds use that much shared memory.
cudaError_t prepare_kernels(int shared_bytes);

cudaError_t launch_dechirp(const Pass& pass, const float2* samples, float2* dechirped);

// A row matters from `bar` up, and reports from `threshold` up.
struct Limits {
  float bar;
  float threshold;
};

// Where the warps that share a long spectrum meet. Zeros before and after a launch.
struct RowMeeting {
  float sum;
  int highest;  // bits of a float
  unsigned arrived;
};
inline constexpr int kLongestUnsharedRow = 2048;  // bins

struct PowerTask {
  bool seek_spikes;
  Limits limits;
  float* power;      // or null
  float* reordered;  // for the autocorrelation's transform, or null
  RowMeeting* meetings;
};
cudaError_t launch_power(const Pass& pass, const float2* spectra, const PowerTask& task);

struct AutocorrTask {
  int least_delay;
  Limits limits;
  RowMeeting* meetings;
};
// `transformed` is PowerTask::reordered after a forward transform of half the length.
cudaError_t launch_autocorrs(const Pass& pass, const float2* transformed, const AutocorrTask& task);

inline constexpr int kScoreCells = 2048;

struct GaussianTask {
  int points;
  int group;
  int half_width;
  int first_centre;
  int end_centre;
  float peak_scale;
  float power_thresh;
  float peak_thresh;
  float chi_sq_thresh;
  float null_chi_sq_thresh;
  bool fitted;        // Bars::gaussian_fitted
  float bar;          // a score
  float least_peak;   // no fit with a lower peak / floor reports or reaches the bar
  float least_share;  // nor one with less of its series' total within two widths of its centre
  cudaTextureObject_t weights;
  // The two halves of the score, at kScoreCells + 1 evenly spaced chi-squares from 0.
  cudaTextureObject_t shape_scores;
  cudaTextureObject_t null_scores;
  float shape_cells_per_unit;
  float null_cells_per_unit;
};
// `scratch` is at least as large as `power`.
cudaError_t launch_gaussians(const Pass& pass, const float* power, float* scratch,
                             const GaussianTask& task);

// A column is one segment of one series. They are numbered as [step][segment][bin].
struct Columns {
  int length;
  int advance;
  int segments;
  int last_start;
  int count;  // in the pass
  const float* power;
  float* means;       // of each column; 0 if it is not to be folded
  unsigned* reports;  // [step][bin]: how many of its folds may report
};

inline constexpr int kFewestCopies = 3;
inline constexpr int kFamilies = 3;
// Deeper folds take in so much of a segment that noise would always pass the gate.
inline constexpr int kMostGatedDepths = 2;

// What a fold has to reach at each depth of each family, for segments so short that few could.
struct FoldGate {
  struct Fold {
    float terms;
    float least_sum;  // in means
  };
  int count;  // 0 for no gate
  Fold folds[kFamilies * kMostGatedDepths];
};

struct SegmentTask {
  bool seek_triplets;
  bool seek_pulses;
  float triplet_thresh;
  double values_per_launch;
  FoldGate fold_gate;
};
// Seeks triplets, and fills in the means that launch_folds needs.
cudaError_t launch_segments(const Pass& pass, const Columns& columns, const SegmentTask& task);

struct PeriodRange {
  int top;
  int bottom;
  int fewest_phases;
  const float* excess;  // level - terms, as [phases - fewest_phases][depth]
};

// Columns that a block folds together.
struct FoldTile {
  int log2_columns;
  bool packed;  // as bytes in shared memory; otherwise they are read where they lie
};
FoldTile choose_fold_tile(int segment_length, int depths, int shared_bytes);

struct FoldTask {
  int depths;
  PeriodRange families[kFamilies];
  FoldTile tile;
  float root_per_excess;  // the most that √level / (level - terms) comes to
  float bar;
  double columns_per_launch;  // may be less than one
};
cudaError_t launch_folds(const Pass& pass, const Columns& columns, const FoldTask& task);

// Jobs of one length that have taken a shortcut, and the spare jobs for the suspects among them.
struct SuspectList {
  int first_job;
  int jobs;
  int first_spare;
  int spares;
};
// Two for each length: the steps that fold, and the others.
inline constexpr int kMostSuspectLists = 48;

struct SuspectTask {
  int count;
  SuspectList lists[kMostSuspectLists];
  bool leaders_only;  // the highest ceiling of each finder
  float bars[kSpectrumFinders];
  StepJob* jobs;
};
// Copies steps with a ceiling at the bar into the spare jobs, and clears their ceilings. `batch` is
// addressed to the first job of the batch.
cudaError_t launch_choose_suspects(const Pass& batch, const SuspectTask& task);

}  // namespace starsieve::gpu
