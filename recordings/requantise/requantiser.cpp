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

const Fft& Requantiser::fft_for(std::size_t length) {
  if (fft_ && length <= longest_) return *fft_;
  longest_ = length;
  return fft_.emplace(static_cast<int>(length));
}

std::string Requantiser::pack_for_five_finders(std::span<Sample> samples,
                                               const std::optional<EdgeMove>& move,
                                               std::uint64_t seed) {
  const float sigma = best_noise_sigma(bits_);
  const std::vector<bool> silent = silent_blocks(samples);
  const auto gaps = static_cast<std::size_t>(std::count(silent.begin(), silent.end(), true));
  synth::Random random(seed);
  apply_following_gain(samples, silent, sigma);
  if (gaps < silent.size()) {
    if (move) move_centre(samples, move->shift);
    const std::vector<Sample> joined =
        gaps > 0 ? without_gaps(samples, silent) : std::vector<Sample>();
    const std::span<const Sample> measured = gaps > 0 ? std::span<const Sample>(joined) : samples;
    if (const auto floor = move ? noise_floor(measured) : uneven_noise_floor(measured)) {
      whiten(samples, *floor, move ? move->kept : Passband(), fft_for(samples.size()), random);
      apply_following_gain(samples, silent, sigma);
    }
  }
  for (std::size_t i = 0; i < silent.size(); ++i) {
    if (!silent[i]) continue;
    for (Sample& sample : samples.subspan(i * kGainBlock, kGainBlock)) {
      sample = random.noise() * (sigma * std::numbers::sqrt2_v<float>);
    }
  }
  return pack_samples(samples, bits_);
}

std::string Requantiser::pack_for_tones(std::span<Sample> samples) const {
  apply_steady_gain(samples, bits_);
  return pack_samples(samples, bits_);
}

}  // namespace starsieve
