// Takes a strip through the gates of the three series finders, and checks the series that pass.
#pragma once

#include "engine/cpu/series_checks.h"
#include "engine/cpu/series_gates.h"
#include "engine/cpu/sparse_fold.h"

namespace starsieve::cpu {

class StripScreen {
 public:
  explicit StripScreen(const Context& context) : context_(context), series_(context) {}

  // For the strips that follow, none of which has a larger error.
  void prepare(const LengthPlan& shape, const PowerError& error);
  void screen(const Strip& strip, const SeriesGates& gates);

 private:
  void fold_segment(const Strip& strip, int segment);
  void check_lanes(const Strip& strip, LaneMask gaussians, LaneMask triplets);

  Context context_;
  const LengthPlan* shape_ = nullptr;
  std::optional<FoldBarsByMean> fold_bars_;

  std::vector<SegmentSummary> summaries_;
  ByteSegment bytes_;
  SparseFold sparse_fold_;
  std::vector<FoldSuspect> suspects_;
  Series series_;
  Buffer<std::uint16_t> box_scratch_;
  Buffer<std::uint8_t> comb_scratch_;
  Buffer<float> fold_scratch_;
};

}  // namespace starsieve::cpu
