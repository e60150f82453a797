// The filter bank leaks a little of each channel into the others. Noise hides that, unless a
// channel lies beyond the receiver's passband or beside a very loud carrier: once its gain is
// raised, it would show images of the others' tones. Such a channel gets just enough made-up noise.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/base/workunit_header.h"
#include "recordings/channelise/quad_fft.h"

namespace starsieve {

// Of one signal, block by block.
class LeakMask {
 public:
  explicit LeakMask(int channels) : sums_(channels), levels_(channels) {}

  // Takes what FilterBank::next_frames gave.
  void measure(std::span<const ComplexQuad> frames);
  // Ends the block, of so many frames.
  void close_block(int frames);
  // For that block's frames of one channel. Those that are 0 lie in a gap, and stay so.
  void apply(int channel, std::uint64_t seed, std::span<Sample> samples) const;

 private:
  std::vector<Quad> sums_;     // of the parts' magnitudes, since their squares may not fit a float
  std::vector<float> levels_;  // the mean magnitude of a part
  float loudest_ = 0;
};

}  // namespace starsieve
