#include "recordings/requantise/gain.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "engine/base/median.h"
#include "formats/samples.h"
#include "recordings/channelise/magnitudes.h"

namespace starsieve {
namespace {

constexpr double kSilence = 1e-70;  // below this power, the gain would not fit a float

// In separate sums, which do not wait for each other.
double mean_power_of(std::span<const Sample> samples) {
  std::array<double, 8> sums{};
  const std::span<const float> parts = parts_of(samples);
  for (std::size_t i = 0; i < parts.size(); i += sums.size()) {
    for (std::size_t lane = 0; lane < sums.size(); ++lane) {
      sums[lane] += double{parts[i + lane]} * parts[i + lane];
    }
  }
  return std::accumulate(sums.begin(), sums.end(), 0.0) / samples.size();
}

void multiply(std::span<Sample> samples, double gain) {
  const auto factor = static_cast<float>(gain);
  for (Sample& sample : samples) sample *= factor;
}

}  // namespace

std::vector<bool> silent_blocks(std::span<const Sample> samples) {
  constexpr std::size_t kZerosInARow = 32;  // even the faintest noise has fewer
  const auto is_zero = [](std::span<const Sample> some) {
    return std::all_of(some.begin(), some.end(), [](Sample sample) { return sample == Sample(); });
  };
  std::vector<bool> silent;
  for (std::size_t first = 0; first < samples.size(); first += kGainBlock) {
    const std::span<const Sample> block = samples.subspan(first, kGainBlock);
    silent.push_back(is_zero(block.first(kZerosInARow)) || is_zero(block.last(kZerosInARow)));
  }
  return silent;
}

std::vector<double> apply_following_gain(std::span<Sample> samples, const std::vector<bool>& silent,
                                         float sigma) {
  constexpr double kMemory = 128;  // blocks, some 3 s
  constexpr double kJump = 4;      // noise alone never changes the power of a block so much
  double level = 0;
  double blocks = 0;  // that the level is the mean of
  std::vector<double> gains(silent.size());
  for (std::size_t index = 0; index < silent.size(); ++index) {
    const std::span<Sample> block = samples.subspan(index * kGainBlock, kGainBlock);
    const double power = silent[index] ? 0 : mean_power_of(block);
    if (power < kSilence) {
      multiply(block, 0);
      continue;
    }
    if (power > kJump * level || power < level / kJump) blocks = 0;
    blocks = std::min(blocks + 1, kMemory);
    level += (power - level) / blocks;
    gains[index] = sigma / std::sqrt(level / 2);
    multiply(block, gains[index]);
  }
  return gains;
}

void steady_following_gain(std::span<Sample> samples, const std::vector<double>& gains) {
  constexpr double kMostRaised = 1e3;  // a glitch must not overflow what follows
  std::vector<double> used = gains;
  std::erase(used, 0.0);
  if (used.empty()) return;
  const double usual = median_of(used);
  for (std::size_t index = 0; index < gains.size(); ++index) {
    if (gains[index] == 0) continue;
    multiply(samples.subspan(index * kGainBlock, kGainBlock),
             std::min(usual / gains[index], kMostRaised));
  }
}

void apply_steady_gain(std::span<Sample> samples, int bits) {
  std::vector<double> powers;
  float peak = 0;
  for (std::size_t first = 0; first < samples.size(); first += kGainBlock) {
    const std::span<const Sample> block = samples.subspan(first, kGainBlock);
    const double power = mean_power_of(block);
    peak = std::max(peak, largest_magnitude(parts_of(block)));
    if (power >= kSilence) powers.push_back(power);
  }
  if (powers.empty()) return;
  const double usual_sigma = std::sqrt(median_of(powers) / 2);

  // A glitch is clipped sooner than push the noise below this many steps, where 1 % is lost.
  constexpr double kLeastSigma = 3;
  constexpr double kTop = 127;
  const double unclipped = kTop / peak;
  multiply(samples, bits == 16 ? std::max(unclipped, kLeastSigma / usual_sigma)
                               : best_noise_sigma(bits) / usual_sigma);
}

}  // namespace starsieve
