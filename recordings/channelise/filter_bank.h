// An oversampled polyphase filter bank, from a radio's I/Q to workunit samples.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/base/workunit_header.h"
#include "recordings/channelise/channels.h"
#include "recordings/channelise/quad_fft.h"

namespace starsieve {

// A frame is one sample of every channel. Frame f is centred on input sample f · decimation, so
// the filter adds no delay.
class FilterBank {
 public:
  explicit FilterBank(const Channels& channels);

  // A new bank that is given the input from this frame's on gives `frame` and all later ones the
  // very bits that they would have had.
  static std::int64_t restart_before(const Channels& channels, std::int64_t frame);

  void push(std::span<const Sample> input);
  // Pads the input, so that the last frames can be had.
  void finish();
  // The next four frames, by channel from the lowest frequency up; empty if it needs more input.
  // Valid until the next call.
  std::span<const ComplexQuad> next_frames();

 private:
  const float* weigh_and_fold();

  std::size_t count_;
  std::size_t decimation_;
  std::size_t length_;         // of the filter
  std::vector<float> taps_;    // with zeros on both sides
  std::vector<Sample> shift_;  // one period of the tone that moves channel 0 to 0 Hz
  std::size_t shift_phase_ = 0;
  std::vector<float> re_, im_;  // the shifted input that is still needed, and then zeros
  std::size_t end_;             // of the input in them
  std::size_t window_ = 0;      // where the next frame's part of it starts
  std::size_t rotation_ = 0;    // that start in the whole input, modulo count_
  std::vector<float> sums_;     // see RowSums; with room to align them
  std::vector<ComplexQuad> frames_;
  QuadFft fft_;
};

}  // namespace starsieve
