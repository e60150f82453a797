#include "engine/cpu/float_spectra.h"

#include <algorithm>
#include <numeric>

#include "engine/cpu/kernels/fft.h"
#include "engine/cpu/kernels/power.h"

namespace starsieve::cpu {
namespace {

ScoreRange range_about(double peak_power) {
  const auto score = static_cast<float>(peak_power);
  return {score - peak_power_margin(score), score + peak_power_margin(score)};
}

}  // namespace

void FloatSpectra::compute(std::uint32_t step, int first_t, float* power) {
  const int length = context_.step(step).length;
  context_.load.add(kSecondsASpectrumSample * length * together(length));
  const Chirped chirped = context_.tables.samples(first_t * length, context_.quadratic(step));
  float* samples = with_room(samples_, 2 * length * together(length));
  if (length < kShortestFourStep) {
    dechirp(chirped, {1, length * kBlock}, samples);
    short_power_spectra(context_.tables.short_fft(length), samples, power, scratch_);
    return;
  }
  const FourStepFft<float>& fft = context_.tables.fft(length);
  dechirp(chirped, fft.input, samples);
  transform(fft, samples, with_room(spectrum_, 2 * length), scratch_);
  powers_in_order(spectrum_.data(), fft.output, power);
}

bool FloatSpectra::check_spikes(std::uint32_t step, int t, const float* power) {
  const int length = context_.step(step).length;
  const float mean = context_.tables.rows(length).mean[t];
  if (mean == 0) return false;
  return context_.nominations.offer({step, static_cast<std::uint32_t>(t), Kind::spike},
                                    range_about(highest_of(power + 1, length - 1) / mean));
}

// As the judge's, but of the spectrum over its mean, less 1. That changes the first term alone.
const float* FloatSpectra::squared_cosine_transform(const float* power, int length, float mean) {
  const CosineTables& tables = context_.tables.cosine(length);
  const int half = length / 2;
  float* packed = with_room(samples_, 2 * length);
  float* spectrum = with_room(spectrum_, 2 * length);
  const float scale = 1 / mean;
  for (int n = 0; n < half; n += kBlock) {
    float* block = packed + tables.fft.input.offset_of(n);
    const std::ptrdiff_t way = n < half / 2 ? 1 : -1;
    const float* from = power + (n < half / 2 ? 4 * n : 2 * length - 1 - 4 * n);
    for (int i = 0; i < kBlock; ++i) {
      block[i] = from[way * 4 * i] * scale - 1;
      block[i + kBlock] = from[way * (4 * i + 2)] * scale - 1;
    }
  }
  transform(tables.fft, packed, spectrum, scratch_);

  float* __restrict re = packed;
  float* __restrict im = packed + half;
  for (int m = 0; m < half; m += kBlock) {
    const float* block = spectrum + tables.fft.output.offset_of(m);
    std::copy_n(block, kBlock, re + m);
    std::copy_n(block + kBlock, kBlock, im + m);
  }
  const auto& [even_re, even_im, odd_re, odd_im] = tables.twiddles;
  float* __restrict squares = spectrum;
  squares[0] = 0;
  for (int m = 1; m < half; ++m) {
    const float term = (re[m] + re[half - m]) * even_re[m] - (im[m] - im[half - m]) * even_im[m] +
                       (im[m] + im[half - m]) * odd_re[m] - (re[half - m] - re[m]) * odd_im[m];
    squares[m] = term * term;
  }
  return squares;
}

bool FloatSpectra::check_autocorrs(std::uint32_t step, int t, const float* power) {
  const int length = context_.step(step).length;
  const float mean = context_.tables.rows(length).mean[t];
  if (mean == 0) return false;
  context_.load.add(kSecondsASpectrumSample * length / 2);
  const float* squares = squared_cosine_transform(power, length, mean);
  double total = static_cast<double>(length) * length;
  for (int m = 0; m < length / 2; m += kShortestFourStep) {
    total += std::reduce(squares + m, squares + m + kShortestFourStep);
  }
  const auto first = static_cast<int>(
      std::max<std::int64_t>(context_.tables.plan.header.analysis.autocorr_min_delay_bins, 1));
  return context_.nominations.offer(
      {step, static_cast<std::uint32_t>(t), Kind::autocorr},
      range_about(highest_of(squares + first, length / 2 - first) / (total / length)));
}

bool FloatSpectra::recheck(std::uint32_t step, int t, bool spikes, bool autocorrs) {
  context_.control.pass();
  const StageClock::Scope scope(context_.clock, Stage::spectrum_checks);
  const int length = context_.step(step).length;
  float* power = with_room(power_, length * together(length));
  compute(step, t, power);
  const bool reports_spike = spikes && check_spikes(step, t, power);
  const bool reports_autocorr = autocorrs && check_autocorrs(step, t, power);
  return reports_spike || reports_autocorr;
}

}  // namespace starsieve::cpu
