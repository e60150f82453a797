// Takes several signals through their filter banks, in step, into one frame store.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <vector>

#include "recordings/channelise/filter_bank.h"
#include "recordings/channelise/frame_store.h"
#include "recordings/channelise/leak_mask.h"

namespace starsieve {

class Channeliser {
 public:
  // Which of a signal's channels are kept.
  struct Kept {
    int first = 0;
    int count = 0;
  };

  // The frames from `first_frame` on can be read, as long as they are among the last `capacity`.
  Channeliser(const Channels& channels, const std::vector<Kept>& signals, std::int64_t first_frame,
              std::int64_t capacity, int workunit_bits, const std::filesystem::path& scratch);

  // Where the input has to begin.
  std::int64_t first_sample() const { return first_sample_; }
  // Give each signal the same number of samples, and then call advance().
  void push(int signal, std::span<const Sample> samples) { signals_[signal].bank.push(samples); }
  // There is no more input. Call advance() after it.
  void finish();
  // Stores a block of frames, and returns false if it needs more input.
  bool advance();

  std::int64_t begin() const { return begin_; }
  std::int64_t end() const { return end_; }  // of the frames stored
  void read(int signal, int channel, std::int64_t first_frame, std::span<Sample> samples);

 private:
  struct Signal {
    FilterBank bank;
    LeakMask mask;
    Kept kept;
    int first_stored = 0;  // among the store's channels
  };

  void store_block(Signal& signal, int frames);

  std::vector<Signal> signals_;
  std::int64_t begin_;
  std::int64_t end_;
  std::int64_t next_frame_;  // that the banks will give
  std::int64_t first_sample_;
  bool finished_ = false;
  FrameStore store_;
};

}  // namespace starsieve
