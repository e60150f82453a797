#include "engine/plan/flatten.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>
#include <utility>

namespace starsieve {
namespace {

// Below this share of a chunk's mean power, a stretch holds only the transform's rounding error.
constexpr double kEmptyShare = 1e-24;

// sums[u] = power[u] + … + power[u + width - 1]. Nothing is ever subtracted, as a strong tone would
// leave its rounding error behind: each window is the tail of one block and the head of the next.
std::vector<double> window_sums(const std::vector<double>& power, int width) {
  const int size = static_cast<int>(power.size());
  std::vector<double> sums = power;
  for (int start = 0; start < size; start += width) {
    const int end = std::min(start + width, size);
    for (int u = end - 2; u >= start; --u) sums[u] += sums[u + 1];
    double head = 0;
    for (int u = start + 1; u < end && u + width <= size; ++u)
      sums[u] += head += power[u + width - 1];
  }
  return sums;
}

SplitComplex flatten_chunk(SplitComplex chunk, const AnyLengthFft& fft, int width) {
  const int size = static_cast<int>(chunk.size());
  SplitComplex spectrum = fft.transform(std::move(chunk));
  const auto bin_at = [&](int u) { return u < size / 2 ? u + (size + 1) / 2 : u - size / 2; };

  std::vector<double> power(size);
  for (int u = 0; u < size; ++u) {
    const int bin = bin_at(u);
    power[u] = spectrum.re[bin] * spectrum.re[bin] + spectrum.im[bin] * spectrum.im[bin];
  }
  const double empty = kEmptyShare * std::accumulate(power.begin(), power.end(), 0.0) / size;
  const std::vector<double> sums = window_sums(power, width);
  for (int u = 0; u < size; ++u) {
    const double local_mean = sums[std::clamp(u - width / 2 + 1, 0, size - width)] / width;
    const double gain = local_mean > empty && power[u] > empty ? 1 / std::sqrt(local_mean / 2) : 0;
    spectrum.re[bin_at(u)] *= gain / size;
    spectrum.im[bin_at(u)] *= -gain / size;  // conjugated, to transform back
  }
  SplitComplex flat = fft.transform(std::move(spectrum));
  for (double& im : flat.im) im = -im;
  return flat;
}

}  // namespace

SplitComplex flatten(std::span<const Sample> samples, const AnalysisSettings& settings) {
  SplitComplex flat(samples.size());
  const auto chunk_size = static_cast<std::size_t>(settings.bsmooth_chunk_size);
  std::optional<AnyLengthFft> fft;
  for (std::size_t start = 0; start < samples.size(); start += chunk_size) {
    const std::size_t size = std::min(chunk_size, samples.size() - start);
    if (!fft || size < chunk_size) fft.emplace(static_cast<int>(size));
    SplitComplex chunk(size);
    for (std::size_t n = 0; n < size; ++n) {
      chunk.re[n] = samples[start + n].real();
      chunk.im[n] = samples[start + n].imag();
    }
    const auto width = std::min(static_cast<std::size_t>(settings.bsmooth_boxcar_length), size);
    chunk = flatten_chunk(std::move(chunk), *fft, static_cast<int>(width));
    std::copy(chunk.re.begin(), chunk.re.end(), &flat.re[start]);
    std::copy(chunk.im.begin(), chunk.im.end(), &flat.im[start]);
  }
  return flat;
}

}  // namespace starsieve
