#include "tools/wu/requantiser.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "client/formats/samples.h"

namespace starsieve::wu {
namespace {

constexpr unsigned kBlockSamples = 1U << 24;  // 128 MiB, however many channels there are

}  // namespace

Requantiser::Requantiser(int channels, int bits)
    : channels_(channels),
      bits_(bits),
      block_frames_(std::min<int>(std::bit_floor(kBlockSamples / channels), kLongestBlock)),
      levels_(channels) {
  block_.reserve(std::size_t{1} * block_frames_ * channels);
}

void Requantiser::add(std::span<const Sample> frame) {
  block_.insert(block_.end(), frame.begin(), frame.end());
  ++frames_;
}

void Requantiser::scale(Level& level, std::span<Sample> samples) const {
  constexpr double kMemory = 32768;  // frames, some 3 s
  constexpr double kJump = 2;        // noise alone never changes the power of a block so much
  constexpr double kFewestToJump = 128;
  double energy = 0;
  for (const Sample& sample : samples) {
    energy += double{sample.real()} * sample.real() + double{sample.imag()} * sample.imag();
  }
  const auto frames = static_cast<double>(samples.size());
  const double power = energy / frames;
  const bool jumped = power > kJump * level.power || power < level.power / kJump;
  if (jumped && frames >= kFewestToJump) level.frames = 0;
  level.frames = std::min(level.frames + frames, kMemory);
  level.power += (power - level.power) * frames / level.frames;

  constexpr double kSilence = 1e-70;  // below it, the gain would not fit a float
  const float gain =
      level.power < kSilence ? 0 : best_noise_sigma(bits_) / std::sqrt(level.power / 2);
  for (Sample& sample : samples) sample *= gain;
}

int Requantiser::flush(const std::function<void(int, std::string_view)>& take) {
  constexpr int kGroup = 32;  // channels; their samples in a frame fill a few cache lines
  const int frames = frames_ / kFramesPerWord * kFramesPerWord;
  const int stride = frames + 8;  // rows a power of two apart would evict each other
  std::vector<Sample> rows(std::size_t{1} * std::min(kGroup, channels_) * stride);
  for (int first = 0; first < channels_ && frames > 0; first += kGroup) {
    const int group = std::min(kGroup, channels_ - first);
    for (int frame = 0; frame < frames; ++frame) {
      for (int i = 0; i < group; ++i)
        rows[i * stride + frame] = block_[frame * channels_ + first + i];
    }
    for (int i = 0; i < group; ++i) {
      const std::span<Sample> row(&rows[i * stride], frames);
      scale(levels_[first + i], row);
      take(first + i, pack_samples(row, bits_));
    }
  }
  block_.clear();
  frames_ = 0;
  return frames;
}

}  // namespace starsieve::wu
