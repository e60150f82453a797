// The mean of each segment, and its triplets. Threads lie across columns, so across bins; a long
// column is shared by several, each of which takes every so-manyth value.
//
//   threadIdx.x →  column 0   column 1   …
//   threadIdx.y ↓  v[0]       v[0]            slice 0
//                  v[1]       v[1]            slice 1
//                  v[2]       v[2]            slice 0
#include "cuda/kernels/column.cuh"

namespace starsieve::gpu {

// Room for the positions of high values, which the columns of a block share evenly. A column with
// more is nominated untested: by then chance alone tends to give it a triplet.
inline constexpr int kHighsPerBlock = 2048;

// Any n values sum to at most n · pivot and the surplus of the whole segment over the pivot. That
// is tightest if just n are above it, as this one has it for 10 of 58 values of noise.
inline constexpr float kPivot = 1.75F;

struct SliceSummary {
  float sum = 0;
  float highest = 0;
  float second = 0;
  float surplus = 0;
};

__device__ inline SliceSummary summarise_slice(const Column& column, int length) {
  SliceSummary slice;
  const int slices = blockDim.y;
#pragma unroll 8
  for (int i = threadIdx.y; i < length; i += slices) {
    const float value = column[i];
    slice.sum += value;
    slice.surplus += fmaxf(value - kPivot, 0.0F);
    slice.second = fmaxf(slice.second, fminf(slice.highest, value));
    slice.highest = fmaxf(slice.highest, value);
  }
  return slice;
}

// A gated segment is too short to be sliced, so `surplus` is that of all of it.
__device__ inline bool may_hold_pulse(const Pass& pass, const FoldGate& gate, float surplus,
                                      float least_mean) {
  if (gate.count == 0) return true;
  constexpr int kMostTerms = (kFewestCopies + kFamilies - 1) << (kMostGatedDepths - 1);
  const float largest = kMostTerms * kPivot + surplus;
  const float error = pass.error.most_true(largest, kMostTerms) - largest;
  bool may = false;
#pragma unroll
  for (int i = 0; i < kFamilies * kMostGatedDepths; ++i) {
    const FoldGate::Fold fold = gate.folds[i];
    may |= i < gate.count && fold.terms * kPivot + surplus + error >= fold.least_sum * least_mean;
  }
  return may;
}

// A value within the margin of the threshold counts as both high and low.
struct HighTest {
  float maybe_high;
  float surely_high;
};

__device__ inline bool dips_between(const Column& column, const HighTest& test, int a, int b) {
  for (int i = a + 1; i < b; ++i) {
    if (column[i] < test.surely_high) return true;
  }
  return false;
}

__device__ inline bool is_triplet(const Column& column, const HighTest& test, int a, int b) {
  const int middle = (a + b) / 2;
  const float centre = fmaxf(column[middle], column[(a + b + 1) / 2]);
  return centre >= test.maybe_high && dips_between(column, test, a, middle) &&
         dips_between(column, test, middle, b);
}

// Tries this slice's share of the pairs. `highs` is in no order, and has a stride of blockDim.x.
__device__ inline bool has_triplet(const Column& column, const HighTest& test, const int* highs,
                                   int count) {
  for (int i = threadIdx.y; i < count; i += blockDim.y) {
    for (int j = 0; j < count; ++j) {
      const int a = highs[i * blockDim.x];
      const int b = highs[j * blockDim.x];
      if (a < b && is_triplet(column, test, a, b)) return true;
    }
  }
  return false;
}

// Every thread of the block calls this. One that has nothing to search passes an infinite test.
__device__ inline bool search_column(const Column& column, int length, const SliceSummary& slice,
                                     const HighTest& test, int& evidence, int& count, int* highs) {
  // Three highs take three slices with one, or one slice with at least two.
  const bool any = slice.highest >= test.maybe_high;
  if (any) atomicAdd(&evidence, slice.second >= test.maybe_high ? 3 : 1);
  if (!__syncthreads_or(any)) return false;

  const int room = kHighsPerBlock / blockDim.x;
  if (any && evidence >= 3) {
    const int slices = blockDim.y;
#pragma unroll 4
    for (int i = threadIdx.y; i < length; i += slices) {
      if (column[i] < test.maybe_high) continue;
      const int place = atomicAdd(&count, 1);
      if (place < room) highs[place * blockDim.x] = i;
    }
  }
  __syncthreads();
  const bool found = count > room || (count >= 3 && has_triplet(column, test, highs, count));
  return found && atomicExch(&evidence, 0) != 0;
}

__global__ void __launch_bounds__(1024, 1)
    means_and_triplets(Pass pass, Columns columns, SegmentTask task, int first_column) {
  __shared__ float sums[kBlock];
  __shared__ int evidence[kBlock];
  __shared__ int counts[kBlock];
  __shared__ int highs[kHighsPerBlock];
  const int x = threadIdx.x;
  const bool leads = threadIdx.y == 0;
  if (leads) {
    sums[x] = 0;
    evidence[x] = counts[x] = 0;
  }
  __syncthreads();

  const int index = first_column + thread_in_grid();
  const bool exists = index < columns.count;
  const Column column = column_at(pass, columns, exists ? index : 0);
  const SliceSummary slice = summarise_slice(column, exists ? columns.length : 0);
  atomicAdd(&sums[x], slice.sum);
  __syncthreads();

  const float mean = sums[x] / columns.length;
  const MeanBounds bounds = bound_mean(pass, mean, columns.length);
  const bool searched = column.bin != 0 && bounds.least >= faint_share();
  const Row row = {column.job, column.bin, kTriplet};
  const Row pulse_row = {column.job, column.bin, kPulse};
  if (leads && exists && task.seek_pulses) {
    const bool folded =
        searched && (may_hold_pulse(pass, task.fold_gate, slice.surplus, bounds.least) ||
                     is_probe(pass, pulse_row));
    columns.means[index] = folded ? mean : 0;
    if (column.segment == 0) columns.reports[(column.job << pass.log2_length) + column.bin] = 0;
  }
  if (leads && column.bin != 0 && !searched) {
    if (task.seek_triplets) nominate_unseen(pass, row, column.start, columns.length);
    if (task.seek_pulses) nominate_unseen(pass, pulse_row, column.start, columns.length);
  }
  if (!task.seek_triplets) return;

  if (searched) answer_probe(pass, row, slice.highest / mean);
  const HighTest test = {
      searched ? pass.error.least_measured(task.triplet_thresh * bounds.least, 1) : kInfinity,
      pass.error.most_true(task.triplet_thresh * bounds.most, 1)};
  if (search_column(column, columns.length, slice, test, evidence[x], counts[x], highs + x)) {
    nominate(pass, row);
  }
}

cudaError_t launch_segments(const Pass& pass, const Columns& columns, const SegmentTask& task) {
  constexpr int kValuesPerThread = 128;
  int slices = 1;
  while (slices < kWarp && slices * kValuesPerThread < columns.length) slices *= 2;
  const int across = slices * kWarp < kBlock ? kBlock / slices : kWarp;
  const int blocks = divide_up(columns.count, across);
  const int blocks_per_launch =
      static_cast<int>(fmin(task.values_per_launch / columns.length / across + 1, 1.0 * blocks));
  for (int block = 0; block < blocks; block += blocks_per_launch) {
    const dim3 grid(blocks - block < blocks_per_launch ? blocks - block : blocks_per_launch);
    const cudaError_t error =
        launch(means_and_triplets, {grid, dim3(across, slices), 0, pass.stream}, pass, columns,
               task, block * across);
    if (error != cudaSuccess) return error;
  }
  return cudaSuccess;
}

}  // namespace starsieve::gpu
