#include "recordings/channelise/leak_mask.h"

#include <algorithm>
#include <bit>

#include "engine/synth/noise.h"

namespace starsieve {
namespace {

Quad magnitudes_of(Quad parts) {
  using QuadBits = std::uint32_t __attribute__((vector_size(16)));
  return std::bit_cast<Quad>(std::bit_cast<QuadBits>(parts) & 0x7fffffffU);
}

}  // namespace

void LeakMask::measure(std::span<const ComplexQuad> frames) {
  for (std::size_t channel = 0; channel < frames.size(); ++channel) {
    sums_[channel] += magnitudes_of(frames[channel].re) + magnitudes_of(frames[channel].im);
  }
}

void LeakMask::close_block(int frames) {
  for (std::size_t channel = 0; channel < sums_.size(); ++channel) {
    const Quad sum = sums_[channel];
    levels_[channel] = (sum[0] + sum[1] + sum[2] + sum[3]) / static_cast<float>(2 * frames);
    sums_[channel] = Quad{};
  }
  loudest_ = *std::max_element(levels_.begin(), levels_.end());
}

// Noise that is 50 dB above an image, in 10 kHz, leaves it an snr of 0.1. A neighbour's image is
// 90 dB down but for the first sidelobes, and any other channel's 124 dB.
void LeakMask::apply(int channel, std::uint64_t seed, std::span<Sample> samples) const {
  constexpr float kOfNeighbour = 1e-2F;
  constexpr float kOfLoudest = 2e-4F;
  const std::size_t count = levels_.size();
  const float neighbour =
      std::max(levels_[(channel + 1) % count], levels_[(channel + count - 1) % count]);
  const float level = std::max(kOfNeighbour * neighbour, kOfLoudest * loudest_);
  if (level <= 2 * kOfNeighbour * levels_[channel]) return;  // its own noise does as much

  synth::Random random(seed);
  const float step = 2 * level * 0x1p-31F;  // even noise, which any transform makes Gaussian
  for (Sample& sample : samples) {
    const std::uint64_t bits = random.bits();
    const Sample noise(static_cast<std::int32_t>(bits), static_cast<std::int32_t>(bits >> 32));
    if (sample != Sample()) sample += step * noise;
  }
}

}  // namespace starsieve
