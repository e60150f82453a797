#include "recordings/requantiser.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "formats/samples.h"

namespace starsieve {
namespace {

// In separate sums, which do not wait for each other. The size is a multiple of kQuad.
double mean_power_of(std::span<const Sample> samples) {
  std::array<double, kQuad> sums{};
  for (std::size_t i = 0; i < samples.size(); i += kQuad) {
    for (std::size_t lane = 0; lane < kQuad; ++lane) {
      const double re = samples[i + lane].real();
      const double im = samples[i + lane].imag();
      sums[lane] += re * re + im * im;
    }
  }
  return (sums[0] + sums[1] + sums[2] + sums[3]) / samples.size();
}

}  // namespace

Requantiser::Requantiser(int channels, int bits)
    : bits_(bits), block_(std::size_t{kRow} * channels), levels_(channels) {}

void Requantiser::add(std::span<const ComplexQuad> frames) {
  std::size_t place = frames_;
  for (const ComplexQuad& channel : frames) {
    for (std::size_t i = 0; i < kQuad; ++i) block_[place + i] = {channel.re[i], channel.im[i]};
    place += kRow;
  }
  frames_ += kQuad;
}

void Requantiser::scale(Level& level, std::span<Sample> samples) const {
  constexpr double kMemory = 32768;   // frames, some 3 s
  constexpr double kJump = 4;         // noise alone never changes the power of a block so much
  constexpr double kSilence = 1e-70;  // below it, the gain would not fit a float
  const auto frames = static_cast<double>(samples.size());
  const double power = mean_power_of(samples);
  const bool jumped = power > kJump * level.power || power < level.power / kJump;
  if (jumped && frames == kBlockFrames) level.frames = 0;
  level.frames = std::min(level.frames + frames, kMemory);
  level.power += (power - level.power) * frames / level.frames;

  const float gain =
      level.power < kSilence ? 0 : best_noise_sigma(bits_) / std::sqrt(level.power / 2);
  for (Sample& sample : samples) sample *= gain;
}

int Requantiser::flush(const std::function<void(int, std::string_view)>& take) {
  constexpr int kFramesPerWord = 8;  // at the least depth
  const int frames = frames_ / kFramesPerWord * kFramesPerWord;
  for (int channel = 0; channel < std::ssize(levels_) && frames > 0; ++channel) {
    const std::span<Sample> row(&block_[std::size_t{kRow} * channel], frames);
    scale(levels_[channel], row);
    take(channel, pack_samples(row, bits_));
  }
  frames_ = 0;
  return frames;
}

}  // namespace starsieve
