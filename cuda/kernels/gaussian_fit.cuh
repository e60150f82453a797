// The fit of a bell at one centre of a series, with bounds on what the judge's fit can come to.
#pragma once

#include "cuda/kernels/nominate.cuh"

namespace starsieve::gpu {

struct PointSeries {
  const float* points;
  int size;
  PowerError error;
  float total;

  __device__ float operator[](int i) const { return points[i]; }
  __device__ float sum(int from, int to) const {
    float result = 0;
    for (int i = max(from, 0); i < min(to, size); ++i) result += points[i];
    return result;
  }
};

// The mean of the points beyond two widths from the centre, of which there are `outside`.
__device__ inline float floor_around(const PointSeries& series, const GaussianTask& task,
                                     int centre, int outside) {
  const int left = centre - 2 * task.half_width;
  const int right = centre + 2 * task.half_width + 1;
  float rest = series.total - series.sum(left, right);
  // Under a strong peak, that difference has lost its digits.
  if (rest < series.total / 8) rest = series.sum(0, left) + series.sum(right, series.size);
  return __fdividef(rest, outside);
}

__device__ inline float peak_over_floor(const PointSeries& series, const GaussianTask& task,
                                        int centre, float floor) {
  float sum = 0;
  const int end = min(centre + task.half_width + 1, series.size);
  for (int i = max(centre - task.half_width, 0); i < end; ++i) {
    sum += (series[i] - floor) * tex1Dfetch<float>(task.weights, abs(i - centre));
  }
  return task.peak_scale * sum / floor;
}

struct Bell {
  int centre;
  float floor;
  float peak;  // over the floor
};

struct FitBounds {
  float least_chi_sq;
  float most_null_chi_sq;
};

__device__ inline FitBounds fit(const PointSeries& series, const GaussianTask& task,
                                const Bell& bell) {
  const float per_floor = 1 / bell.floor;
  float chi_sq = 0;
  float null_chi_sq = 0;
#pragma unroll 4
  for (int i = 0; i < series.size; ++i) {
    const float height = bell.peak * tex1Dfetch<float>(task.weights, abs(i - bell.centre));
    const float per_variance = __fdividef(1.0F, 2 * sqrtf(fmaxf(height, 0.0F)) + 1);
    const float excess = series[i] * per_floor - 1;
    chi_sq += (excess - height) * (excess - height) * per_variance;
    null_chi_sq += excess * excess * per_variance;
  }
  // The roots are distances, which an error in the points moves by no more than its own length.
  const float group = task.group;
  const float chi = sqrtf(chi_sq * group / series.size);
  const float null_chi = sqrtf(null_chi_sq * group / series.size);
  const float slack = margin("float-chi-square", 2 * kFloatMargin * (null_chi + sqrtf(group)));
  const float least = fmaxf(chi - slack, 0.0F);
  return {least * least, (null_chi + slack) * (null_chi + slack)};
}

// One point's part in a chi-square, in units of the floor.
struct Term {
  int distance;  // from the centre
  float weight;
  float root;  // of the bell
  float point;
  float residual;
  float slope;  // of the term, against the point
};

// `fitted` is 0 for the null chi-square, or 1.
__device__ inline Term term_of(const PointSeries& series, const GaussianTask& task,
                               const Bell& bell, float fitted, int i) {
  const int distance = abs(i - bell.centre);
  const float weight = tex1Dfetch<float>(task.weights, distance);
  const float root = sqrtf(bell.peak * weight);
  const float point = __fdividef(series[i], bell.floor);
  const float residual = point - 1 - fitted * bell.peak * weight;
  return {distance, weight, root, point, residual, __fdividef(2 * residual, 2 * root + 1)};
}

// The margin on a chi-square for the error of rough powers, which is independent from point to
// point. A point moves it directly, through the peak, and through the floor.
__device__ inline float misfit_margin(const PointSeries& series, const GaussianTask& task,
                                      const Bell& bell, float fitted) {
  float sum = 0;
  float by_peak = 0;
  float by_floor = 0;
  float window = 0;
  int outside = 0;
#pragma unroll 1
  for (int i = 0; i < series.size; ++i) {
    const Term term = term_of(series, task, bell, fitted, i);
    sum += term.residual * term.slope / 2;
    by_peak -=
        term.slope * (fitted * term.weight + __fdividef(term.slope * term.root, 4 * bell.peak));
    by_floor -= term.slope * term.point;
    if (term.distance <= task.half_width) window += term.weight * term.point;
    if (term.distance > 2 * task.half_width) ++outside;
  }
  by_peak *= task.peak_scale;
  by_floor = __fdividef(by_floor - by_peak * window, outside);

  float variance = 0;
#pragma unroll 1
  for (int i = 0; i < series.size; ++i) {
    const Term term = term_of(series, task, bell, fitted, i);
    const float slope = term.slope +
                        (term.distance <= task.half_width ? by_peak * term.weight : 0) +
                        (term.distance > 2 * task.half_width ? by_floor : 0);
    variance += slope * slope * term.point;
  }
  // The term in the square of the blur covers what the slopes leave out.
  const float blur = series.error.spread() * rsqrtf(bell.floor);
  return margin("chi-square", blur * sqrtf(variance) + blur * blur * task.group / 2 * sum) *
         task.group / series.size;
}

// For a peak that the error can move by `peak_margin`, which is not 0.
__device__ inline FitBounds widen(const FitBounds& bounds, const PointSeries& series,
                                  const GaussianTask& task, const Bell& bell, float peak_margin) {
  // Variances go as the root of the peak, which near 0 has no slope to go by.
  if (bell.peak < 2 * peak_margin) return {0, kInfinity};
  return {fmaxf(bounds.least_chi_sq - misfit_margin(series, task, bell, 1), 0.0F),
          bounds.most_null_chi_sq + misfit_margin(series, task, bell, 0)};
}

// Both halves are monotonic, so the cell on the right side of each is a bound.
__device__ inline float score_ceiling(const GaussianTask& task, const FitBounds& bounds) {
  const float shape_cell = fminf(bounds.least_chi_sq * task.shape_cells_per_unit, kScoreCells);
  const float null_cell = bounds.most_null_chi_sq * task.null_cells_per_unit;
  if (!(null_cell < kScoreCells)) return kInfinity;
  return tex1Dfetch<float>(task.shape_scores, static_cast<int>(shape_cell)) +
         tex1Dfetch<float>(task.null_scores, static_cast<int>(null_cell) + 1);
}

// Over some centres of a series.
struct CentreTotals {
  float measure = -kInfinity;  // the highest peak / floor
  float ceiling = -kInfinity;
  bool may_report = false;
  bool unreliable = false;  // a floor is too faint
  bool has_a_peak = false;  // that is surely above 0
};

// Only the measure is taken unless the series is `bright`.
__device__ inline void try_centre(const PointSeries& series, const GaussianTask& task, int centre,
                                  bool bright, CentreTotals& totals) {
  const int s = task.half_width;
  const int outside = max(centre - 2 * s, 0) + max(series.size - centre - 2 * s - 1, 0);
  if (outside == 0) return;
  const float floor = floor_around(series, task, centre, outside);
  const float spread = series.error.spread();
  // Below this, an error is no longer small beside the powers.
  const float least_floor = fmaxf(faint_share(), 8 * spread * spread) * task.group;
  totals.unreliable |= !(floor >= least_floor);
  if (!(floor > 0)) return;

  const float peak = peak_over_floor(series, task, centre, floor);
  totals.measure = fmaxf(totals.measure, peak);
  const float box = series.sum(centre - s, centre + s + 1);
  const float peak_margin =
      spread * (task.peak_scale * sqrtf(box) / floor + (fabsf(peak) + 1) * rsqrtf(floor * outside));
  const float peak_error = margin("bell-height", peak_margin) +
                           margin("float-bell-height", kFloatMargin * (fabsf(peak) + 1));
  totals.has_a_peak |= peak > peak_error;
  const float most_peak = peak + peak_error;
  if (!bright || most_peak < task.least_peak) return;

  const Bell bell = {centre, floor, peak};
  FitBounds bounds = fit(series, task, bell);
  if (spread > 0) bounds = widen(bounds, series, task, bell, peak_margin);
  if (bounds.least_chi_sq > task.chi_sq_thresh) return;
  totals.may_report |=
      most_peak >= task.peak_thresh && bounds.most_null_chi_sq >= task.null_chi_sq_thresh;
  totals.ceiling = fmaxf(totals.ceiling, score_ceiling(task, bounds));
}

}  // namespace starsieve::gpu
