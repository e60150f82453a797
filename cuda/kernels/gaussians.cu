// Gaussians. A thread owns a series, and neighbouring threads own neighbouring bins. Each gate is
// cheaper than the next, and few series reach a fit:
//
//   a point above the mean → a box sum about a centre → the weighted peak → the two chi-squares
#include "cuda/kernels/nominate.cuh"

namespace starsieve::gpu {

// A thread owns one point of one series.
__global__ void sum_groups(Pass pass, int points, int group, const float* __restrict__ power,
                           float* __restrict__ sums) {
  const int index = thread_in_grid();
  if (index >= points << pass.log2_length) return;
  const int job = blockIdx.y;
  const int first_spectrum = job * pass.spectra + (index >> pass.log2_length) * group;
  const float* values =
      power + (first_spectrum << pass.log2_length) + (index & (pass.length() - 1));
  float sum = 0;
#pragma unroll 8
  for (int t = 0; t < group; ++t) sum += values[t << pass.log2_length];
  sums[(job * points << pass.log2_length) + index] = sum;
}

struct PointSeries {
  const float* first;
  int log2_stride;
  int points;
  PowerError error;
  float total = 0;

  __device__ bool has(int i) const { return i >= 0 && i < points; }
  __device__ float operator[](int i) const {
    return has(i) ? __ldg(first + (i << log2_stride)) : 0;
  }
  __device__ float sum(int from, int to) const {
    float result = 0;
    for (int i = max(from, 0); i < min(to, points); ++i) result += (*this)[i];
    return result;
  }
};

// Calls visit(centre, floor, box) for each centre that has a floor, where `box` is at least the sum
// of the points within half_width. Returns false if any floor is too faint to rely on.
template <typename Visit>
__device__ __forceinline__ bool for_each_centre(const PointSeries& series, const GaussianTask& task,
                                                Visit visit) {
  const int s = task.half_width;
  const float sliding_error = series.total * series.points * 0x1p-22F;
  float narrow = series.sum(task.first_centre - s - 1, task.first_centre + s);
  float wide = series.sum(task.first_centre - 2 * s - 1, task.first_centre + 2 * s);
  // Below this, an error is no longer small beside the powers.
  const float least_floor =
      fmaxf(kFaintShare, 8 * series.error.spread() * series.error.spread()) * task.group;
  bool reliable = true;
  for (int c = task.first_centre; c < task.end_centre; ++c) {
    narrow += series[c + s] - series[c - s - 1];
    wide += series[c + 2 * s] - series[c - 2 * s - 1];
    const int outside = max(c - 2 * s, 0) + max(series.points - c - 2 * s - 1, 0);
    if (outside == 0) continue;
    float rest = series.total - wide;
    // Under a strong peak, that difference has lost its digits.
    if (rest < series.total / 8) {
      rest = series.sum(0, c - 2 * s) + series.sum(c + 2 * s + 1, series.points);
    }
    const float floor = __fdividef(rest, outside);
    reliable &= floor >= least_floor;
    if (floor > 0) visit(c, floor, narrow + sliding_error);
  }
  return reliable;
}

__device__ inline float peak_over_floor(const PointSeries& series, const GaussianTask& task,
                                        int centre, float floor) {
  float sum = 0;
  const int end = min(centre + task.half_width + 1, series.points);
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
  for (int i = 0; i < series.points; ++i) {
    const float height = bell.peak * tex1Dfetch<float>(task.weights, abs(i - bell.centre));
    const float per_variance = __fdividef(1.0F, 2 * sqrtf(fmaxf(height, 0.0F)) + 1);
    const float excess = series[i] * per_floor - 1;
    chi_sq += (excess - height) * (excess - height) * per_variance;
    null_chi_sq += excess * excess * per_variance;
  }
  // The roots are distances, which an error in the points moves by no more than its own length.
  const float group = task.group;
  const float chi = sqrtf(chi_sq * group / series.points);
  const float null_chi = sqrtf(null_chi_sq * group / series.points);
  const float slack = 2 * kFloatMargin * (null_chi + sqrtf(group));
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
  for (int i = 0; i < series.points; ++i) {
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
  for (int i = 0; i < series.points; ++i) {
    const Term term = term_of(series, task, bell, fitted, i);
    const float slope = term.slope +
                        (term.distance <= task.half_width ? by_peak * term.weight : 0) +
                        (term.distance > 2 * task.half_width ? by_floor : 0);
    variance += slope * slope * term.point;
  }
  // The term in the square of the blur covers what the slopes leave out.
  const float blur = series.error.spread() * rsqrtf(bell.floor);
  return (blur * sqrtf(variance) + blur * blur * task.group / 2 * sum) * task.group / series.points;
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

__device__ inline Finding fit_centres(const PointSeries& series, const GaussianTask& task) {
  Finding finding = {false, -kInfinity};
  // No weight is above 1, so peak / floor + 1 is at most peak_scale · box / floor.
  const float least_box = (task.least_peak + 1) * (1 - kFloatMargin) / task.peak_scale;
  const float spread = series.error.spread();
  const float fewest_outside = max(series.points - 4 * task.half_width - 1, 1);
  // The margin of the whole series does for a box, and for the points outside it.
  const float box_slack = spread * sqrtf(series.total) * (1 + least_box / fewest_outside);
  const bool reliable = for_each_centre(series, task, [&](int centre, float floor, float box) {
    const bool whole = series.has(centre - task.half_width) && series.has(centre + task.half_width);
    if (whole && box + box_slack < least_box * floor) return;
    const float peak = peak_over_floor(series, task, centre, floor);
    const float peak_margin = spread * (task.peak_scale * sqrtf(fmaxf(box, 0.0F)) / floor +
                                        (fabsf(peak) + 1) * rsqrtf(floor * fewest_outside));
    const float most_peak = peak + peak_margin + kFloatMargin * (fabsf(peak) + 1);
    if (most_peak < task.least_peak) return;
    const Bell bell = {centre, floor, peak};
    FitBounds bounds = fit(series, task, bell);
    if (spread > 0) bounds = widen(bounds, series, task, bell, peak_margin);
    if (bounds.least_chi_sq > task.chi_sq_thresh) return;
    finding.may_report |=
        most_peak >= task.peak_thresh && bounds.most_null_chi_sq >= task.null_chi_sq_thresh;
    finding.ceiling = fmaxf(finding.ceiling, score_ceiling(task, bounds));
  });
  return finding.may_report || !reliable ? Finding{} : finding;
}

// The series' measure. It goes to a probe even where it is not reliable.
__device__ inline float measure_series(const Pass& pass, const Row& row, const PointSeries& series,
                                       const GaussianTask& task) {
  float highest = -kInfinity;
  const bool reliable = for_each_centre(series, task, [&](int centre, float floor, float) {
    highest = fmaxf(highest, peak_over_floor(series, task, centre, floor));
  });
  if (!(fabsf(highest) < kUnmeasured)) highest = kUnmeasured;
  answer_probe(pass, row, highest);
  return reliable ? highest : kUnmeasured;
}

__global__ void find_gaussians(Pass pass, GaussianTask task, const float* points,
                               int points_per_step) {
  const int index = thread_in_grid();
  const Row row = {index >> pass.log2_length, index & (pass.length() - 1), kGaussian};
  if (row.job >= pass.steps || row.index == 0) return;
  PointSeries series = {points + (row.job * points_per_step << pass.log2_length) + row.index,
                        pass.log2_length, task.points, pass.error};
  float highest = 0;
#pragma unroll 8
  for (int i = 0; i < task.points; ++i) {
    const float point = __ldg(series.first + (i << pass.log2_length));
    series.total += point;
    highest = fmaxf(highest, point);
  }
  const float mean = series.total / task.points;
  if (!(mean >= kFaintShare * task.group)) {
    nominate_unseen(pass, row, 0, task.points * task.group);
    return;
  }

  const bool bright =
      pass.error.most_true(highest, task.group) * task.points >
      task.power_thresh * pass.error.least_true(series.total, task.points * task.group);
  Finding finding = bright ? fit_centres(series, task) : Finding{false, -kInfinity};
  const bool matters = finding.may_report || finding.ceiling > task.bar || (bright && !task.fitted);
  if (matters || is_probe(pass, row)) finding.measure = measure_series(pass, row, series, task);
  if (matters) nominate(pass, row, finding);
}

cudaError_t launch_gaussians(const Pass& pass, const float* power, float* scratch,
                             const GaussianTask& task) {
  const LaunchShape shape = {dim3(divide_up(pass.steps * pass.length(), kBlock)), kBlock, 0,
                             pass.stream};
  if (task.group == 1) return launch(find_gaussians, shape, pass, task, power, pass.spectra);

  const dim3 grid(divide_up(task.points * pass.length(), kBlock), pass.steps);
  const cudaError_t error = launch(sum_groups, {grid, kBlock, 0, pass.stream}, pass, task.points,
                                   task.group, power, scratch);
  if (error != cudaSuccess) return error;
  return launch(find_gaussians, shape, pass, task, static_cast<const float*>(scratch), task.points);
}

}  // namespace starsieve::gpu
