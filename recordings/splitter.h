// Cuts an unbroken run of samples into workunits:
//
//   samples → filter bank → requantiser → spool → a workunit for each channel and stretch
#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "recordings/channels.h"
#include "recordings/filter_bank.h"
#include "recordings/requantiser.h"
#include "recordings/split_header.h"
#include "recordings/spool.h"
#include "recordings/workunit_folder.h"

namespace starsieve {

struct SplitRun {
  Channels channels;
  int first_channel = 0;  // those from here to before end_channel are kept
  int end_channel = 0;
  double frequency = 0;  // Hz, at the centre of the whole band
  double time = 0;       // of the first sample; see iso_time.h
  double elapsed = 0;    // s, from the start of the recording

  Stretch stretch(int channel, std::int64_t first_frame, std::int64_t frames) const;
};

class Splitter {
 public:
  // Calls `on_workunit` after each one that it writes.
  Splitter(const SplitRun& run, const SplitOptions& options, WorkunitFolder& folder,
           std::function<void()> on_workunit);

  void push(std::span<const Sample> samples);
  // Writes what is left. Returns false if the whole run was too short for a workunit.
  bool finish();

 private:
  void take_frames();
  void store_block();
  void write_stretch(std::int64_t first_frame, std::int64_t frames);
  std::int64_t bytes_of(std::int64_t frames) const { return frames * bits_ / 8; }

  SplitRun run_;
  int bits_;
  WorkunitFolder& folder_;
  std::function<void()> on_workunit_;
  FilterBank bank_;
  Requantiser requantiser_;
  Spool spool_;
  std::int64_t stored_ = 0;   // frames that have gone into the spool
  std::int64_t covered_ = 0;  // frames up to the end of the last stretch
};

}  // namespace starsieve
