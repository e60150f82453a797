// Cuts one run of some coarse channels into workunits.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <vector>

#include "recordings/channelise/channeliser.h"
#include "recordings/split_plan.h"

namespace starsieve {

// What all the runs of a recording share.
struct SplitContext {
  const Recording& recording;
  const SplitOptions& options;
  const SplitPlan& plan;
  const SplitHandlers& handlers;
  std::filesystem::path scratch;
  std::vector<Sample> samples{};  // of one channel's stretch

  // How many workunits met each fate.
  std::int64_t taken = 0;
  std::int64_t unwanted = 0;
  std::int64_t silent = 0;
};

class RunCutter {
 public:
  // `run.samples` is what was planned, if anything was.
  RunCutter(SplitContext& context, IndexRange coarse, const Run& run, std::int64_t first_stretch);

  // Takes `reader` to the end of the run, and calls `on_read` as it goes.
  void cut(RunReader& reader, const std::function<void()>& on_read);

 private:
  template <typename Visit>
  void for_each_tile(std::int64_t stretch, const FrameRange& frames, Visit visit) const;
  std::optional<std::int64_t> first_wanted_frame();
  bool feed(RunReader& reader, Channeliser& channeliser) const;
  void hand_over_full_stretches(Channeliser& channeliser);
  void hand_over(Channeliser& channeliser, std::int64_t stretch, const FrameRange& frames);
  bool fetch(Channeliser& channeliser, const Tile& tile, int polarisation);
  std::string pack(Channeliser& channeliser, const Tile& tile, WorkunitHeader& header);

  SplitContext& context_;
  const Tiling& tiling_;
  IndexRange coarse_;
  Run run_;
  std::int64_t first_stretch_;
  std::vector<Channeliser::Kept> signals_;
  std::optional<std::int64_t> first_frame_;  // nothing if no workunit is wanted
  std::int64_t next_full_ = 0;               // of the run's full stretches
};

}  // namespace starsieve
