#include "recordings/requantise/whiten.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>
#include <numeric>

#include "recordings/requantise/long_filter.h"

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
  // The passband's level is that of the highest tenth, unless the passband is narrower still.
  const double mean = std::accumulate(sorted.begin(), sorted.end(), 0.0) / sorted.size();
  const double least = std::max(sorted[sorted.size() * 9 / 10], mean) / kMostRaised;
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
            synth::Random& random) {
  const std::size_t size = samples.size();
  over_both_ends(size, [&](std::size_t n, double angle) { samples[n] *= std::sin(angle); });

  // Four neighbouring bins share a mixture.
  const std::vector<Mixture> mixtures = mixtures_for(floor);
  const std::size_t per_mixture = size / mixtures.size();
  const int mixture_bits = std::countr_zero(per_mixture);
  const double per_bin = 1.0 / size;
  const double root_per_bin = std::sqrt(per_bin);
  filter_in_bins(samples, [&](std::size_t k, std::size_t step, std::span<ComplexQuad> all) {
    for (ComplexQuad& bins : all) {
      const double frequency = (k + 1.5) * per_bin - (2 * k < size ? 0 : 1);
      const bool is_kept = frequency >= kept.low && frequency <= kept.high;
      const std::size_t nearest = ((k + per_mixture / 2) & (size - 1)) >> mixture_bits;
      const Mixture mixture = is_kept ? mixtures[nearest] : Mixture();
      const auto gain = static_cast<float>(mixture.gain * per_bin);
      bins = {bins.re * gain, bins.im * gain};
      for (std::size_t lane = 0; mixture.filler > 0 && lane < kQuad; ++lane) {
        const Sample noise = random.noise() * static_cast<float>(mixture.filler * root_per_bin);
        bins.re[lane] += noise.real(), bins.im[lane] += noise.imag();
      }
      k += step;
    }
  });
  over_both_ends(size, [&](std::size_t n, double angle) {
    samples[n] += random.noise() * static_cast<float>(std::cos(angle));
  });
}

}  // namespace starsieve
