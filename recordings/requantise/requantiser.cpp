#include "recordings/requantise/requantiser.h"

#include <algorithm>
#include <numbers>

#include "formats/samples.h"
#include "recordings/requantise/gain.h"
#include "recordings/requantise/noise_floor.h"

namespace starsieve {
namespace {

// A tone f above the centre is exp(-2πi·f·t), so moving the centre up turns the samples forwards.
void move_centre(std::span<Sample> samples, double shift) {
  const std::complex<double> step = std::polar(1.0, 2 * std::numbers::pi * shift);
  std::complex<double> turn = 1;
  for (Sample& sample : samples) {
    sample *= Sample(turn);
    turn *= step;
  }
}

// The blocks that are not silent, in order and then over again, so that gaps do not lower the
// floor.
std::vector<Sample> without_gaps(std::span<const Sample> samples, const std::vector<bool>& silent) {
  std::vector<Sample> kept;
  kept.reserve(samples.size());
  for (std::size_t i = 0; kept.size() < samples.size(); i = (i + 1) % silent.size()) {
    const std::span<const Sample> block = samples.subspan(i * kGainBlock, kGainBlock);
    if (!silent[i]) kept.insert(kept.end(), block.begin(), block.end());
  }
  return kept;
}

}  // namespace

std::string pack_for_five_finders(std::span<Sample> samples, int bits,
                                  const std::optional<EdgeMove>& move, std::uint64_t seed) {
  const float sigma = best_noise_sigma(bits);
  const std::vector<bool> silent = silent_blocks(samples);
  const auto gaps = static_cast<std::size_t>(std::count(silent.begin(), silent.end(), true));
  if (gaps == silent.size()) return {};
  synth::Random random(seed);
  const std::vector<double> gains = apply_following_gain(samples, silent, sigma);
  if (move) move_centre(samples, move->shift);
  const auto measure = [&](auto floor_of) {
    return gaps > 0 ? floor_of(without_gaps(samples, silent)) : floor_of(samples);
  };
  if (auto floor = move ? measure(noise_floor) : measure(uneven_noise_floor)) {
    // A gain that follows narrow noise wavers, and so spreads clicks over the empty rest.
    constexpr double kNarrow = 0.25;
    if (filled_share(*floor) < kNarrow) {
      steady_following_gain(samples, gains);
      floor = measure(noise_floor);
    }
    whiten(samples, *floor, move ? move->kept : Passband(), random);
    apply_following_gain(samples, silent, sigma);
  }
  for (std::size_t i = 0; i < silent.size(); ++i) {
    if (!silent[i]) continue;
    for (Sample& sample : samples.subspan(i * kGainBlock, kGainBlock)) {
      sample = random.noise() * (sigma * std::numbers::sqrt2_v<float>);
    }
  }
  return pack_samples(samples, bits);
}

std::string pack_for_tones(std::span<Sample> samples, int bits) {
  apply_steady_gain(samples, bits);
  return pack_samples(samples, bits);
}

}  // namespace starsieve
