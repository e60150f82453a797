// How a recording is cut into channels and stretches: there is a workunit for each pair of them.
#pragma once

#include <cstdint>
#include <vector>

#include "recordings/channelise/channels.h"
#include "recordings/split_options.h"

namespace starsieve {

struct FrameRange {
  std::int64_t end() const { return first + size; }

  std::int64_t first = 0;
  std::int64_t size = 0;  // the last stretch may reach a little past the run, where it holds zeros
};

class Tiling {
 public:
  Tiling(double sample_rate, const SplitOptions& options);

  const Channels& channels() const { return channels_; }
  // That so many of the recording's samples give.
  std::int64_t frames_of(std::uint64_t samples) const;
  std::int64_t longest() const { return full_; }
  // If a run ends sooner than was thought, its last stretch may begin so much before the one that
  // was planned.
  std::int64_t reach_back() const { return spectrum_ == 0 ? full_ : spectrum_; }

  // A run has full stretches, and then up to two others. Too short a run has none.
  FrameRange full_stretch(std::int64_t index) const { return {index * step_, full_}; }
  std::int64_t stretches(std::int64_t frames) const;
  FrameRange stretch(std::int64_t index, std::int64_t frames) const;
  std::int64_t frames_in_stretches(std::int64_t frames) const;

 private:
  std::int64_t full_stretches(std::int64_t frames) const;
  std::vector<FrameRange> last_stretches(std::int64_t frames) const;
  void tile_for_tones(Depth depth, double max_drift);

  Channels channels_;
  std::int64_t full_;
  std::int64_t step_;
  std::int64_t spectrum_ = 0;  // frames in one of the tone finder's; 0 for the five finders
};

}  // namespace starsieve
