#include "recordings/requantise/noise_floor.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>
#include <numeric>

#include "engine/base/median.h"
#include "recordings/channelise/quad_fft.h"

namespace starsieve {
namespace {

// The mean over groups of kQuad spectra. A spectrum begins every `hop` samples.
std::vector<double> mean_spectrum(std::span<const Sample> samples, const std::vector<float>& window,
                                  std::size_t hop, QuadFft& fft) {
  const std::size_t length = window.size();
  std::vector<ComplexQuad> values(length);
  std::vector<Quad> sums(length);
  std::size_t spectra = 0;
  for (; (spectra + kQuad - 1) * hop + length <= samples.size(); spectra += kQuad) {
    for (std::size_t n = 0; n < length; ++n) {
      const auto at = [&](std::size_t lane) { return samples[(spectra + lane) * hop + n]; };
      values[n] = {Quad{at(0).real(), at(1).real(), at(2).real(), at(3).real()} * window[n],
                   Quad{at(0).imag(), at(1).imag(), at(2).imag(), at(3).imag()} * window[n]};
    }
    fft.transform(values);
    for (std::size_t k = 0; k < length; ++k) {
      sums[k] += values[k].re * values[k].re + values[k].im * values[k].im;
    }
  }
  const double unit =
      std::inner_product(window.begin(), window.end(), window.begin(), 0.0) * spectra;
  std::vector<double> means;
  means.reserve(length);
  for (const Quad& sum : sums) means.push_back((sum[0] + sum[1] + sum[2] + sum[3]) / unit);
  return means;
}

std::vector<float> hann_window(std::size_t length) {
  std::vector<float> window(length);
  for (std::size_t n = 0; n < length; ++n) {
    window[n] = static_cast<float>(std::pow(std::sin(std::numbers::pi * (n + 0.5) / length), 2));
  }
  return window;
}

// Of `count` values, which is odd.
template <typename Value>
double median_over(std::size_t count, Value value, std::vector<double>& scratch) {
  scratch.resize(count);
  for (std::size_t i = 0; i < count; ++i) scratch[i] = value(i);
  return median_of(scratch);
}

// Their variance over the square of their mean.
double relative_variance(const std::vector<double>& values) {
  const double sum = std::accumulate(values.begin(), values.end(), 0.0);
  const double squares = std::inner_product(values.begin(), values.end(), values.begin(), 0.0);
  return sum > 0 ? squares * values.size() / (sum * sum) - 1 : 0;
}

// A chi-square test of a coarse spectrum, from no more samples than one autocorrelation takes.
bool is_plainly_flat(std::span<const Sample> samples) {
  constexpr std::size_t kBins = 32;
  constexpr std::size_t kMostSamples = 1 << 17;
  constexpr double kRarelyPassed = 61;  // white noise passes it once in 1,000 times
  const std::span<const Sample> some = samples.first(std::min(samples.size(), kMostSamples));
  QuadFft fft(kBins);
  const std::vector<double> spectrum = mean_spectrum(some, std::vector(kBins, 1.0F), kBins, fft);
  const double variance = relative_variance(spectrum);
  return spectrum[0] > 0 && variance * some.size() < kRarelyPassed;
}

}  // namespace

// A median over time takes out what drifts or comes in bursts, and one over frequency takes out
// what is narrow. Unlike a mean, it leaves the edge of a passband where it is.
std::vector<double> noise_floor(std::span<const Sample> samples) {
  constexpr std::size_t kNeighbours = 17;
  constexpr std::size_t kLeastSpectra = 8;  // in a part
  constexpr std::size_t kMostParts = 15;
  const std::size_t length = std::size_t{4} << (std::bit_width(samples.size()) - 1) / 2;
  const std::size_t hop = length / 2;
  std::size_t parts = kMostParts;
  while (parts > 1 && samples.size() / parts < hop * (kLeastSpectra + 1)) parts -= 2;
  const std::size_t part_size = samples.size() / parts;

  QuadFft fft(length);
  const std::vector<float> window = hann_window(length);
  std::vector<std::vector<double>> spectra;
  spectra.reserve(parts);
  for (std::size_t part = 0; part < parts; ++part) {
    spectra.push_back(
        mean_spectrum(samples.subspan(part * part_size, part_size), window, hop, fft));
  }

  std::vector<double> scratch;
  std::vector<double> lasting(length);
  for (std::size_t k = 0; k < length; ++k) {
    lasting[k] = median_over(
        parts, [&](std::size_t part) { return spectra[part][k]; }, scratch);
  }
  std::vector<double> floor(length);
  for (std::size_t k = 0; k < length; ++k) {
    const auto near = [&](std::size_t i) { return lasting[(k + i - kNeighbours / 2) % length]; };
    floor[k] = median_over(kNeighbours, near, scratch);
  }
  // The median of means of n exponentials lies at about 1 - 1/3n of their mean.
  const double bias = 1 - static_cast<double>(hop) / (3.0 * part_size);
  for (double& level : floor) level /= bias;
  return floor;
}

std::optional<std::vector<double>> uneven_noise_floor(std::span<const Sample> samples) {
  if (is_plainly_flat(samples)) return std::nullopt;
  // That may have been a loud signal on a flat floor.
  constexpr std::size_t kBands = 32;
  constexpr double kAllowance =
      5;  // times the variance of plain means; medians have about twice it
  std::vector<double> floor = noise_floor(samples);
  std::vector<double> bands(kBands);
  for (std::size_t k = 0; k < floor.size(); ++k) bands[k * kBands / floor.size()] += floor[k];
  if (relative_variance(bands) * samples.size() < kAllowance * kBands) return std::nullopt;
  return floor;
}

double filled_share(const std::vector<double>& floor) { return 1 / (1 + relative_variance(floor)); }

}  // namespace starsieve
