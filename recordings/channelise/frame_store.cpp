#include "recordings/channelise/frame_store.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "recordings/channelise/magnitudes.h"

namespace starsieve {
namespace {

constexpr std::int64_t kBlocksAtOnce = 64;

}  // namespace

FrameStore::FrameStore(const std::filesystem::path& folder, int channels, std::int64_t capacity)
    : rows_(std::size_t{kRow} * channels),
      fetched_(kBlocksAtOnce),
      spool_(folder, channels, (capacity / kBlockFrames + 2) * std::int64_t{sizeof(Block)}) {}

void FrameStore::put(int first_channel, int place, std::span<const ComplexQuad> frames) {
  std::size_t to = std::size_t{kRow} * first_channel + place;
  for (const ComplexQuad& channel : frames) {
    for (std::size_t i = 0; i < kQuad; ++i) rows_[to + i] = {channel.re[i], channel.im[i]};
    to += kRow;
  }
}

void FrameStore::store_block(int first_channel, int channels, int frames) {
  constexpr float kFaintest = 1e-30F;  // below it, the scale would not fit a float
  constexpr float kTop = std::numeric_limits<std::int16_t>::max();
  Block block{};
  for (int channel = first_channel; channel < first_channel + channels; ++channel) {
    Sample* row = &rows_[std::size_t{kRow} * channel];
    std::fill(row + frames, row + kBlockFrames, 0);
    const std::span<const float> parts = parts_of({row, kBlockFrames});
    const float peak = largest_magnitude(parts);
    const float scale = peak < kFaintest ? 0 : kTop / peak;
    block.step = peak / kTop;
    for (std::size_t i = 0; i < parts.size(); ++i) {
      block.parts[i] = static_cast<std::int16_t>(parts[i] * scale + std::copysign(0.5F, parts[i]));
    }
    spool_.append(channel, {reinterpret_cast<const char*>(&block), sizeof block});
  }
}

void FrameStore::read(int channel, std::int64_t first_frame, std::span<Sample> samples) {
  constexpr auto kBlockBytes = std::int64_t{sizeof(Block)};
  std::int64_t next_block = first_frame / kBlockFrames;
  std::int64_t unwanted = first_frame % kBlockFrames;
  while (!samples.empty()) {
    const std::int64_t blocks =
        std::min((unwanted + std::ssize(samples) - 1) / kBlockFrames + 1, kBlocksAtOnce);
    spool_.read(channel, next_block * kBlockBytes,
                std::span(reinterpret_cast<char*>(fetched_.data()), blocks * kBlockBytes));
    next_block += blocks;
    for (const Block& block : std::span(fetched_).first(blocks)) {
      const std::int64_t count = std::min(kBlockFrames - unwanted, std::ssize(samples));
      const std::int16_t* from = &block.parts[2 * unwanted];
      const float step = block.step;
      auto* to = reinterpret_cast<float*>(samples.data());
      for (std::int64_t i = 0; i < 2 * count; ++i) to[i] = step * from[i];
      samples = samples.subspan(count);
      unwanted = 0;
    }
  }
}

}  // namespace starsieve
