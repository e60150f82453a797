#include "recordings/channelise/frame_store.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "recordings/channelise/magnitudes.h"

namespace starsieve {
namespace {

constexpr std::int64_t kFrames = FrameStore::kBlockFrames;

template <typename Part>
struct StoredBlock {
  float step;
  std::array<Part, 2 * kFrames> parts;
};

template <typename Part>
void append_block(Spool& spool, int channel, std::span<const float> parts) {
  constexpr float kFaintest = 1e-30F;  // below it, the scale would not fit a float
  constexpr float kTop = std::numeric_limits<Part>::max();
  const float peak = largest_magnitude(parts);
  const float scale = peak < kFaintest ? 0 : kTop / peak;
  StoredBlock<Part> block{peak / kTop, {}};
  for (std::size_t i = 0; i < block.parts.size(); ++i) {
    block.parts[i] = static_cast<Part>(parts[i] * scale + std::copysign(0.5F, parts[i]));
  }
  spool.append(channel, {reinterpret_cast<const char*>(&block), sizeof block});
}

template <typename Part>
void read_blocks(const Spool& spool, int channel, std::int64_t first_frame,
                 std::span<Sample> samples) {
  constexpr auto kBlockBytes = std::int64_t{sizeof(StoredBlock<Part>)};
  std::vector<StoredBlock<Part>> fetched(64);
  std::int64_t next_block = first_frame / kFrames;
  std::int64_t unwanted = first_frame % kFrames;
  while (!samples.empty()) {
    const auto blocks = std::min<std::int64_t>((unwanted + std::ssize(samples) - 1) / kFrames + 1,
                                               std::ssize(fetched));
    spool.read(channel, next_block * kBlockBytes,
               std::span(reinterpret_cast<char*>(fetched.data()), blocks * kBlockBytes));
    next_block += blocks;
    for (const StoredBlock<Part>& block : std::span(fetched).first(blocks)) {
      const auto count = std::min<std::int64_t>(kFrames - unwanted, std::ssize(samples));
      const Part* from = &block.parts[2 * unwanted];
      const float step = block.step;
      auto* to = reinterpret_cast<float*>(samples.data());
      for (std::int64_t i = 0; i < 2 * count; ++i) to[i] = step * from[i];
      samples = samples.subspan(count);
      unwanted = 0;
    }
  }
}

std::int64_t stored_block_bytes(bool wide) {
  return wide ? sizeof(StoredBlock<std::int16_t>) : sizeof(StoredBlock<std::int8_t>);
}

}  // namespace

FrameStore::FrameStore(const std::filesystem::path& folder, int channels, std::int64_t capacity,
                       int workunit_bits)
    : wide_(workunit_bits > 8),
      rows_(std::size_t{kRow} * channels),
      spool_(folder, channels, (capacity / kBlockFrames + 2) * stored_block_bytes(wide_)) {}

void FrameStore::put(int first_channel, int place, std::span<const ComplexQuad> frames) {
  constexpr int kFramesAhead = 8;  // no processor foresees so many streams by itself
  Sample* to = rows_.data() + std::size_t{kRow} * first_channel + place;
  for (const ComplexQuad channel : frames) {
    __builtin_prefetch(to + kFramesAhead, 1);
    for (std::size_t i = 0; i < kQuad; ++i) to[i] = {channel.re[i], channel.im[i]};
    to += kRow;
  }
}

void FrameStore::store_block(int channel, int frames) {
  const auto append = wide_ ? append_block<std::int16_t> : append_block<std::int8_t>;
  const std::span<Sample> row = pending(channel, kBlockFrames);
  std::fill(row.begin() + frames, row.end(), 0);
  append(spool_, channel, parts_of(row));
}

void FrameStore::read(int channel, std::int64_t first_frame, std::span<Sample> samples) const {
  const auto read = wide_ ? read_blocks<std::int16_t> : read_blocks<std::int8_t>;
  read(spool_, channel, first_frame, samples);
}

}  // namespace starsieve
