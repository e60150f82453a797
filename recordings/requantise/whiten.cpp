#include "recordings/requantise/whiten.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace starsieve {
namespace {

// What becomes of the bins between two of the floor's.
struct Mixture {
  double gain = 0;    // of the recorded amplitude
  double filler = 1;  // the amplitude of made-up noise
};

std::vector<Mixture> mixtures_for(const std::vector<double>& floor) {
  constexpr double kMostRaised = 1e4;  // further down lie the splitter's own roundings
  constexpr double kSteepest = 2;      // from the bin before to the bin after
  std::vector<double> sorted = floor;
  std::sort(sorted.begin(), sorted.end());
  const double least = sorted[sorted.size() * 9 / 10] / kMostRaised;
  const auto level = [&](std::size_t k) { return std::max(floor[k % floor.size()], least); };
  std::vector<Mixture> mixtures(floor.size());
  for (std::size_t k = 0; k < floor.size(); ++k) {
    const auto [low, high] = std::minmax({level(k - 1), level(k), level(k + 1)});
    if (!(high < kSteepest * low)) continue;
    mixtures[k] = {1 / std::sqrt(level(k)), std::sqrt(1 - floor[k] / level(k))};
  }
  return mixtures;
}

// The transform joins the end to the start. Without a fade, a loud tone would click there, and the
// click would outlast the removal of the tone. Calls fade(n, angle), with angles from 0 to π/2.
template <typename Fade>
void over_both_ends(std::size_t size, Fade fade) {
  const std::size_t length = std::min<std::size_t>(size / 32, 1024);
  for (std::size_t n = 0; n < length; ++n) {
    const double smooth = std::pow(std::sin(std::numbers::pi / 2 * (n + 0.5) / length), 2);
    fade(n, std::numbers::pi / 2 * smooth);
    fade(size - 1 - n, std::numbers::pi / 2 * smooth);
  }
}

}  // namespace

void whiten(std::span<Sample> samples, const std::vector<double>& floor, const Passband& kept,
            const Fft& fft, synth::Random& random) {
  const auto size = static_cast<int>(samples.size());
  over_both_ends(size, [&](std::size_t n, double angle) { samples[n] *= std::sin(angle); });
  SplitComplex values(size);
  for (int n = 0; n < size; ++n) values.re[n] = samples[n].real(), values.im[n] = samples[n].imag();
  fft.transform(values.re.data(), values.im.data(), size);

  const std::vector<Mixture> mixtures = mixtures_for(floor);
  const std::size_t per_mixture = size / mixtures.size();
  const double root = std::sqrt(size);
  for (int k = 0; k < size; ++k) {
    const double frequency = static_cast<double>(2 * k < size ? k : k - size) / size;
    const bool is_kept = frequency >= kept.low && frequency <= kept.high;
    const Mixture mixture =
        is_kept ? mixtures[(k + per_mixture / 2) / per_mixture % mixtures.size()] : Mixture();
    const int place = fft.place(k, size);
    std::complex<double> bin(values.re[place], values.im[place]);
    bin *= mixture.gain / size;
    if (mixture.filler > 0) bin += std::complex<double>(random.noise()) * (mixture.filler / root);
    samples[k] = Sample(bin);
  }

  // With its parts exchanged on both sides, a transform is its own inverse.
  for (int k = 0; k < size; ++k) values.re[k] = samples[k].real(), values.im[k] = samples[k].imag();
  fft.transform(values.im.data(), values.re.data(), size);
  for (int n = 0; n < size; ++n) {
    const int place = fft.place(n, size);
    samples[n] = Sample(std::complex(values.re[place], values.im[place]));
  }
  over_both_ends(size, [&](std::size_t n, double angle) {
    samples[n] += random.noise() * static_cast<float>(std::cos(angle));
  });
}

}  // namespace starsieve
