// Gathers frames into blocks, and turns each channel's part of a block into workunit bytes.
#pragma once

#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "client/data/workunit_header.h"

namespace starsieve::wu {

// Few bits need the noise at the right level, so each channel has a gain that slowly follows it.
class Requantiser {
 public:
  // Whole words at any depth.
  static constexpr int kFramesPerWord = 8;
  static constexpr int kLongestBlock = 4096;

  Requantiser(int channels, int bits);

  void add(std::span<const Sample> frame);
  bool full() const { return frames_ == block_frames_; }
  // Hands on each channel's bytes, and starts a new block. Returns how many frames they hold;
  // any that do not fill a word are dropped.
  int flush(const std::function<void(int channel, std::string_view packed)>& take);

 private:
  struct Level {
    double power = 0;
    double frames = 0;  // that it is the mean of
  };

  void scale(Level& level, std::span<Sample> samples) const;

  int channels_;
  int bits_;
  int block_frames_;
  int frames_ = 0;
  std::vector<Sample> block_;  // [frame][channel]
  std::vector<Level> levels_;
};

}  // namespace starsieve::wu
