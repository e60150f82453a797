// Gaussians, in two kernels. The gate reads every power once, and lists the few series in which
// some window holds enough of the total. Each of those then gets a whole warp.
//
//   powers, [time][bin]     gate: a thread to a bin      survivors     fit: a lane to a centre
//   | a b c d e f ...       a's window, in a ring         | 2 |        c's points | . . : | : . . .
//   | a b c d e f ...   →   | new | . | . | old |     →   | c |    →   lane         0 1 2 3 4 5 6 7
//   | a b c d e f ...       total, highest, best window   | x |        floor → peak → chi-squares
//
// A point is the sum of `group` powers. Long groups are summed beforehand, by more threads.
#include "cuda/kernels/gaussian_fit.cuh"
#include "cuda/kernels/warp.cuh"

namespace starsieve::gpu {

inline constexpr int kGaussianBlock = 128;
// In points. A wider window holds so much of any series that it would clear few.
inline constexpr int kWidestGatedWindow = 65;
// Enough to fill a large card. Each takes one survivor after another.
inline constexpr int kMostFittingWarps = 8192;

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

// A series is numbered as [step][bin].
struct PointSource {
  const float* values;
  int rows_per_step;
  int group;  // of rows, that make a point

  __device__ __forceinline__ float point(const Pass& pass, const Row& row, int i) const {
    const float* first =
        values + ((row.job * rows_per_step + i * group) << pass.log2_length) + row.index;
    float sum = __ldg(first);
#pragma unroll
    for (int t = 1; t < group; ++t) sum += __ldg(first + (t << pass.log2_length));
    return sum;
  }
};

__device__ inline Row row_of_series(const Pass& pass, int series) {
  return {series >> pass.log2_length, series & (pass.length() - 1), kGaussian};
}

// Bin 0 is not searched, so the list and its count take no more than a word for each series.
struct Survivors {
  int* count;
  int* series;
};

__device__ inline bool may_be_bright(const Pass& pass, const GaussianTask& task, float highest,
                                     float total) {
  return pass.error.most_true(highest, task.group) * task.points >
         task.power_thresh * pass.error.least_true(total, task.points * task.group);
}

__device__ inline bool is_surely_bright(const Pass& pass, const GaussianTask& task, float highest,
                                        float total) {
  return pass.error.least_true(highest, task.group) * task.points >
         task.power_thresh * pass.error.most_true(total, task.points * task.group);
}

// `window` is the points within two widths of a centre, or 1 if there is no gate on them.
template <int Group>
__global__ void gate_gaussians(Pass pass, GaussianTask task, PointSource source, int window,
                               Survivors survivors) {
  const Row row = row_of_series(pass, thread_in_grid());
  if (row.job >= pass.steps || row.index == 0) return;
  source.group = Group;
  float* const ring = dynamic_shared<float>() + threadIdx.x;
  const int ring_end = window * kGaussianBlock;
  for (int slot = 0; slot < ring_end; slot += kGaussianBlock) ring[slot] = 0;

  float total = 0;
  float highest = 0;
  float in_window = 0;
  float best_window = 0;
  int slot = 0;
#pragma unroll 8
  for (int i = 0; i < task.points; ++i) {
    const float point = source.point(pass, row, i);
    total += point;
    highest = fmaxf(highest, point);
    in_window += point - ring[slot];
    best_window = fmaxf(best_window, in_window);
    ring[slot] = point;
    slot = slot + kGaussianBlock == ring_end ? 0 : slot + kGaussianBlock;
  }
  if (!(total / task.points >= faint_share() * task.group)) {
    return nominate_unseen(pass, row, 0, task.points * task.group);
  }

  const float sliding_error = total * task.points * 0x1p-22F;
  const float least_window = pass.error.least_measured(
      task.least_share * pass.error.least_true(total, task.points * task.group),
      window * task.group);
  const bool may_matter = may_be_bright(pass, task, highest, total) &&
                          (!task.fitted || best_window + sliding_error >= least_window);
  if (may_matter || is_probe(pass, row))
    survivors.series[atomicAdd(survivors.count, 1)] = thread_in_grid();
}

// Every lane of the warp calls this. `points` is the warp's own.
__device__ inline void fit_series(const Pass& pass, const GaussianTask& task,
                                  const PointSource& source, const Row& row, float* points) {
  float total = 0;
  float highest = 0;
  __syncwarp();
  for (int i = lane_in_warp(); i < task.points; i += kWarp) {
    const float point = points[i] = source.point(pass, row, i);
    total += point;
    highest = fmaxf(highest, point);
  }
  __syncwarp();
  const PointSeries series = {points, task.points, pass.error, warp_sum(total)};
  highest = warp_max(highest);

  const bool bright = may_be_bright(pass, task, highest, series.total);
  CentreTotals own;
  for (int centre = task.first_centre + lane_in_warp(); centre < task.end_centre; centre += kWarp) {
    try_centre(series, task, centre, bright, own);
  }
  const CentreTotals all = {
      warp_max(own.measure), warp_max(own.ceiling), __any_sync(kAllLanes, own.may_report) != 0,
      __any_sync(kAllLanes, own.unreliable) != 0, __any_sync(kAllLanes, own.has_a_peak) != 0};
  if (lane_in_warp() != 0) return;

  // A probe gets the measure even where it is not reliable.
  const float measure = fabsf(all.measure) < kUnmeasured ? all.measure : kUnmeasured;
  answer_probe(pass, row, measure);
  if (!bright) return;
  if (all.unreliable) return nominate(pass, row);
  Finding finding = {all.may_report, all.may_report ? kInfinity : all.ceiling, measure};
  const bool matters = finding.ceiling > task.bar || all.may_report;
  if (!task.fitted) {
    finding.makes_a_fit = all.has_a_peak && is_surely_bright(pass, task, highest, series.total);
    finding.only_as_first_fit = !matters;
  }
  if (matters || !task.fitted) nominate(pass, row, finding);
}

__global__ void fit_gaussians(Pass pass, GaussianTask task, PointSource source,
                              Survivors survivors) {
  float* const points = dynamic_shared<float>() + threadIdx.x / kWarp * task.points;
  const int count = *survivors.count;
  const int warps = gridDim.x * kGaussianBlock / kWarp;
  for (int i = thread_in_grid() / kWarp; i < count; i += warps) {
    fit_series(pass, task, source, row_of_series(pass, survivors.series[i]), points);
  }
}

// Null for a group that has to be summed beforehand.
inline auto gate_for(int group) {
  return group == 1   ? gate_gaussians<1>
         : group == 2 ? gate_gaussians<2>
         : group == 4 ? gate_gaussians<4>
         : group == 8 ? gate_gaussians<8>
                      : nullptr;
}

inline cudaError_t launch_gate(const Pass& pass, GaussianTask task, const PointSource& source,
                               const Survivors& survivors) {
  int window = 4 * task.half_width + 1;
  if (window > kWidestGatedWindow) {
    window = 1;
    task.least_share = 0;
  }
  const cudaError_t error = cudaMemsetAsync(survivors.count, 0, sizeof(int), pass.stream);
  if (error != cudaSuccess) return error;
  const dim3 grid(divide_up(pass.steps * pass.length(), kGaussianBlock));
  return launch(gate_for(source.group),
                {grid, kGaussianBlock, sizeof(float) * window * kGaussianBlock, pass.stream}, pass,
                task, source, window, survivors);
}

cudaError_t launch_gaussians(const Pass& pass, const float* power, float* scratch,
                             const GaussianTask& task) {
  const int series = pass.steps * pass.length();
  int* const list = reinterpret_cast<int*>(scratch);
  const Survivors survivors = {list, list + 1};
  PointSource source = {power, pass.spectra, task.group};
  cudaError_t error = cudaSuccess;
  if (gate_for(task.group) == nullptr) {
    source = {scratch + series, task.points, 1};
    const dim3 grid(divide_up(task.points * pass.length(), kBlock), pass.steps);
    error = launch(sum_groups, {grid, kBlock, 0, pass.stream}, pass, task.points, task.group, power,
                   scratch + series);
  }
  if (error == cudaSuccess) error = launch_gate(pass, task, source, survivors);
  if (error != cudaSuccess) return error;

  constexpr int kWarps = kGaussianBlock / kWarp;
  const int warps = divide_up(series, kWarp);
  const dim3 grid(divide_up(warps < kMostFittingWarps ? warps : kMostFittingWarps, kWarps));
  return launch(fit_gaussians,
                {grid, kGaussianBlock, sizeof(float) * task.points * kWarps, pass.stream}, pass,
                task, source, survivors);
}

}  // namespace starsieve::gpu
