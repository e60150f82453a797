// An oversampled polyphase filter bank, from a radio's I/Q to workunit samples.
#pragma once

#include <cstdint>
#include <kissfft/kissfft.hh>
#include <span>
#include <vector>

#include "client/data/workunit_header.h"
#include "tools/wu/channels.h"

namespace starsieve::wu {

// A frame is one sample of every channel, lowest frequency first. Frame f is centred on input
// sample f · decimation, so the filter adds no delay.
class FilterBank {
 public:
  explicit FilterBank(const Channels& channels);

  void push(std::span<const Sample> input);
  // Pads the input, so that the last frames can be had.
  void finish();
  // Empty if it needs more input. Valid until the next call.
  std::span<const Sample> next_frame();

 private:
  void weigh_and_fold();

  std::size_t count_;
  std::size_t decimation_;
  std::vector<float> taps_;
  std::vector<Sample> shift_;  // one period of the tone that moves channel 0 to 0 Hz
  std::size_t shift_phase_ = 0;
  std::vector<float> re_, im_;  // the shifted input that is still needed
  std::size_t window_ = 0;      // where the next frame's part of it starts
  std::size_t rotation_ = 0;    // that start in the whole input, modulo count_
  std::vector<float> sum_re_, sum_im_;
  std::vector<Sample> folded_;
  std::vector<Sample> frame_;
  kissfft<float> transform_;
};

}  // namespace starsieve::wu
