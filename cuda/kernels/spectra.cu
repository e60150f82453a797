// What is sought in one spectrum: spikes, fused with the power, and autocorrelations.
//
//   spectrum      | 0 | 1 | 2 | 3 | 4 | 5 | 6 | 7 |    complex bins, two to a load
//   powers          0   1   2   3   4   5   6   7      → their sum, and the highest
//   reordered     | 0   2 | 4   6 | 7   5 | 3   1 |    which cuFFT takes as N/2 complex values
//   transformed   |   0   |   m   |  ...  | N/2-m |    a mirrored pair gives two delays
#include "cuda/kernels/parseval.cuh"
#include "cuda/kernels/row_reduction.cuh"

namespace starsieve::gpu {

// Deals with a spectrum whose totals mean nothing, and says whether this is one.
__device__ inline bool dismiss_faint(const Pass& pass, const Row& row) {
  if (pass.spectrum_means[row.index] >= kFaintSpectrum) return false;
  nominate_unseen(pass, row, row.index, 1);
  return true;
}

__device__ inline void offer_peak(const Pass& pass, const Row& row, float peak,
                                  const Limits& limits) {
  answer_probe(pass, row, peak);
  const Score score = {peak - peak_power_margin(peak), peak, peak + peak_power_margin(peak)};
  const bool may_report = score.highest >= limits.threshold;
  if (!may_report && score.highest < limits.bar) return;
  const float bar = raise_bar(pass, row.finder, score, limits.threshold);
  if (may_report || score.highest >= bar) nominate(pass, row, {may_report, score.highest, peak});
}

// An item is two neighbouring bins. For the autocorrelation, even bins are written ascending and
// odd ones descending, which turns a cosine transform into a Fourier transform (Makhoul).
__global__ void power_and_spikes(Pass pass, RowSplit split, PowerTask task,
                                 const float4* __restrict__ spectra, float2* __restrict__ power,
                                 float* __restrict__ reordered) {
  const RowShare share = share_of_thread(split);
  const int length = pass.length();
  const int base = min(share.row, split.rows) * (length / 2);
  RowTotals totals = total_powers(share, spectra, base, [=](int item, float2 two) {
    if (power != nullptr) power[base + item] = two;
    if (reordered != nullptr) {
      reordered[2 * base + item] = two.x;
      reordered[2 * base + length - 1 - item] = two.y;
    }
    return item == 0 ? two.y : fmaxf(two.x, two.y);
  });
  if (!reduce_row(split, share.row, task.meetings, totals)) return;

  const Row row = {share.row / pass.spectra, share.row % pass.spectra, kSpike};
  const float mean = pass.spectrum_means[row.index];
  const float measured = totals.sum / length;
  if (mean >= kFaintSpectrum ? !agrees(measured, mean) : !(measured < 2 * kFaintSpectrum)) {
    report_fault(pass, row.job, kWrongTransform);
  } else if (task.seek_spikes && !dismiss_faint(pass, row)) {
    offer_peak(pass, row, totals.highest / mean, task.limits);
  }
}

cudaError_t launch_power(const Pass& pass, const float2* spectra, const PowerTask& task) {
  const RowSplit split = split_rows(pass, pass.length() / 2);
  return launch(power_and_spikes,
                {dim3(divide_up(split.threads(), kBlock)), kBlock, 0, pass.stream}, pass, split,
                task, reinterpret_cast<const float4*>(spectra),
                reinterpret_cast<float2*>(task.power), task.reordered);
}

// The real part of value · exp(-i · angle).
__device__ inline float real_part_turned(float re, float im, float angle) {
  float sine = 0;
  float cosine = 0;
  __sincosf(angle, &sine, &cosine);
  return re * cosine + im * sine;
}

// The cosine transform at delays m and N/2 - m, from the half-length transform at those two.
__device__ inline float2 unpack_delays(float2 low, float2 high, float angle) {
  const float2 even = {(low.x + high.x) / 2, (low.y - high.y) / 2};
  const float2 odd = {(low.y + high.y) / 2, (high.x - low.x) / 2};
  float sine = 0;
  float cosine = 0;
  __sincosf(4 * angle, &sine, &cosine);
  const float2 turned = {odd.x * cosine + odd.y * sine, odd.y * cosine - odd.x * sine};
  return {real_part_turned(even.x + turned.x, even.y + turned.y, angle),
          real_part_turned(even.x - turned.x, turned.y - even.y, kPi / 4 - angle)};
}

// Item m - 1 is the delays m and N/2 - m. The last has one delay, and delay 0 is added at the end.
__global__ void find_autocorrs(Pass pass, RowSplit split, AutocorrTask task,
                               const float2* __restrict__ transformed) {
  const RowShare share = share_of_thread(split);
  const int delays = pass.length() / 2;
  const float2* values = transformed + min(share.row, split.rows) * delays;
  const float radians_per_delay = kPi / 4 / delays;
  RowTotals totals;
#pragma unroll 4
  for (int m = share.first + 1; m <= share.end; m += share.stride) {
    const float2 pair = unpack_delays(values[m], values[delays - m], radians_per_delay * m);
    const float low = pair.x * pair.x;
    const float high = 2 * m == delays ? 0 : pair.y * pair.y;
    totals.sum += low + high;
    if (m >= task.least_delay) totals.highest = fmaxf(totals.highest, low);
    if (delays - m >= task.least_delay) totals.highest = fmaxf(totals.highest, high);
  }
  if (!reduce_row(split, share.row, task.meetings, totals)) return;

  const Row row = {share.row / pass.spectra, share.row % pass.spectra, kAutocorr};
  if (dismiss_faint(pass, row)) return;
  // Delay 0 is the spectrum's total power, which no other delay can exceed.
  const float total = values[0].x + values[0].y;
  const float most = total * total * (1 + kFloatMargin);
  if (agrees(total / pass.length(), pass.spectrum_means[row.index]) && totals.highest <= most &&
      totals.sum < kInfinity) {
    const float mean = (totals.sum + total * total) / pass.length();
    offer_peak(pass, row, totals.highest / mean, task.limits);
  } else {
    report_fault(pass, row.job, kWrongTransform);
  }
}

cudaError_t launch_autocorrs(const Pass& pass, const float2* transformed,
                             const AutocorrTask& task) {
  const RowSplit split = split_rows(pass, pass.length() / 4);
  return launch(find_autocorrs, {dim3(divide_up(split.threads(), kBlock)), kBlock, 0, pass.stream},
                pass, split, task, transformed);
}

}  // namespace starsieve::gpu
