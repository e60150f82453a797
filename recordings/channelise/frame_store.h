// Keeps the latest frames of many channels, and gives each channel's back as one run of samples.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <vector>

#include "engine/base/workunit_header.h"
#include "recordings/channelise/quad_fft.h"
#include "recordings/channelise/spool.h"

namespace starsieve {

// A block of frames is stored as integers with a scale of its own, twice as wide as those of the
// workunit. That is fine enough to be quantised once more, at a gain that is chosen only when the
// whole stretch is known.
class FrameStore {
 public:
  static constexpr int kBlockFrames = 256;  // few enough to stay in the cache

  // Each channel keeps at least its last `capacity` frames, in a nameless file in `folder`.
  FrameStore(const std::filesystem::path& folder, int channels, std::int64_t capacity,
             int workunit_bits);

  // Frames `place` to `place` + 3 of the next block, for channels from `first_channel` on.
  void put(int first_channel, int place, std::span<const ComplexQuad> frames);
  // The first `frames` of a channel's next block.
  std::span<Sample> pending(int channel, int frames) {
    return std::span(rows_).subspan(std::size_t{kRow} * channel, frames);
  }
  // The others count as zeros.
  void store_block(int channel, int frames);
  // Frames count from the first that was put.
  void read(int channel, std::int64_t first_frame, std::span<Sample> samples) const;

 private:
  static constexpr int kRow = kBlockFrames + 8;  // rows a power of two apart would evict each other

  bool wide_;                 // a part has 16 bits, and not 8
  std::vector<Sample> rows_;  // [channel][kRow]
  Spool spool_;
};

}  // namespace starsieve
