// Gathers frames into blocks, and turns each channel's part of a block into workunit bytes.
#pragma once

#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "engine/base/workunit_header.h"
#include "recordings/quad_fft.h"

namespace starsieve {

// Few bits need the noise at the right level, so each channel has a gain that slowly follows it.
class Requantiser {
 public:
  static constexpr int kBlockFrames = 256;  // few enough to stay in the cache

  Requantiser(int channels, int bits);

  void add(std::span<const ComplexQuad> frames);
  bool full() const { return frames_ == kBlockFrames; }
  // Hands on each channel's bytes, and starts a new block. Returns how many frames they hold;
  // any that would not fill a word are dropped.
  int flush(const std::function<void(int channel, std::string_view packed)>& take);

 private:
  static constexpr int kRow = kBlockFrames + 8;  // rows a power of two apart would evict each other

  struct Level {
    double power = 0;
    double frames = 0;  // that it is the mean of
  };

  void scale(Level& level, std::span<Sample> samples) const;

  int bits_;
  int frames_ = 0;
  std::vector<Sample> block_;  // [channel][kRow]
  std::vector<Level> levels_;
};

}  // namespace starsieve
