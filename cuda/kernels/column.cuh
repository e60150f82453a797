// One segment of one series, as a kernel reads it.
#pragma once

#include "cuda/kernels/nominate.cuh"

namespace starsieve::gpu {

struct Column {
  int job;
  int bin;
  int segment;
  int start;  // the spectrum of its first value
  const float* first;
  int log2_stride;

  __device__ float operator[](int i) const { return __ldg(first + (i << log2_stride)); }
};

__device__ inline Column column_at(const Pass& pass, const Columns& columns, int index) {
  const int bin = index & (pass.length() - 1);
  const int job = (index >> pass.log2_length) / columns.segments;
  const int segment = (index >> pass.log2_length) - job * columns.segments;
  const int start =
      segment + 1 == columns.segments ? columns.last_start : segment * columns.advance;
  return {job,
          bin,
          segment,
          start,
          columns.power + ((job * pass.spectra + start) << pass.log2_length) + bin,
          pass.log2_length};
}

// Of the judge's mean of a column.
struct MeanBounds {
  float least;
  float most;
};

__device__ inline MeanBounds bound_mean(const Pass& pass, float mean, int length) {
  return {pass.error.least_true(mean * length, length) / length,
          pass.error.most_true(mean * length, length) / length};
}

}  // namespace starsieve::gpu
