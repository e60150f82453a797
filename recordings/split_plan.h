// Which workunits a recording gives, and their headers. It reads no samples.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "recordings/read/runs.h"
#include "recordings/requantise/requantiser.h"
#include "recordings/splitter.h"
#include "recordings/tiling.h"

namespace starsieve {

// Where a workunit lies in the recording.
struct Tile {
  Run run;
  std::int64_t stretch = 0;  // counted through all runs
  FrameRange frames;         // in the run
  int coarse = 0;
  int channel = 0;
  int polarisation = 0;  // for the five finders, which get each by itself
};

class SplitPlan {
 public:
  // Throws InputError if no workunit could come of it, or only ones that a worker would refuse.
  SplitPlan(const Recording& recording, const SplitOptions& options);

  const Tiling& tiling() const { return tiling_; }
  const SplitOutline& outline() const { return outline_; }
  int bits() const { return options_.bits.value_or(options_.depth ? 16 : 8); }
  // Nothing on a pipe.
  const std::optional<std::vector<Run>>& runs() const { return runs_; }
  // Those that have a channel to keep, in any run.
  IndexRange coarse_channels() const { return coarse_; }
  // Those whose own part meets the band asked for, and whose centre is a frequency on the sky.
  IndexRange kept_channels(const Run& run, int coarse) const;
  // Of each channel and stretch.
  int workunits_per_tile() const { return options_.depth ? 1 : recording_.polarisations; }

  std::optional<EdgeMove> edge_move(int channel) const;
  WorkunitHeader header(const Tile& tile) const;
  // Throws InputError if the five finders could not search it.
  static void check_search(const WorkunitHeader& header);

 private:
  double centre_of(const Run& run, int coarse, int channel) const;
  Band own_part(const Run& run, int coarse, int channel) const;
  double share_of_false_alarms(const Tile& tile, const Band& own) const;
  void survey_run(const Run& run);
  [[noreturn]] void refuse_band() const;

  const Recording& recording_;
  const SplitOptions& options_;
  Tiling tiling_;
  std::optional<std::vector<Run>> runs_;
  SplitOutline outline_;
  std::string prefix_;  // of every workunit's name
  IndexRange coarse_;
  std::optional<Tile> first_tile_;
  double own_hertz_ = 0;         // of all workunits of the last stretch
  double own_hertz_frames_ = 0;  // summed over all workunits
};

}  // namespace starsieve
