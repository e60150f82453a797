// The pulse bar as sums of a ByteSegment, for every period and depth of one length.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "engine/cpu/kernels/byte_segment.h"
#include "engine/plan/margins.h"
#include "engine/plan/plan.h"

namespace starsieve::cpu {

struct FoldBars {
  FoldBars() = default;
  // `error` is that of 16-bit powers. The bars hold for segments with at least that mean.
  FoldBars(const LengthPlan& shape, float score, const PowerError& error,
           float least_mean = ByteSegment::kLeastMean);

  bool usable = true;                             // not if some bar is so low that all pass it
  std::array<std::vector<std::int16_t>, 3> sums;  // laid out as each family's levels
  std::array<int, 3> least_at_depth_0{};

  // n values sum to at most n · pivot + the segment's surplus. So with less surplus than this, no
  // fold matters at depth 0, nor at depth 1 if that is the last.
  std::uint8_t pivot = 0;
  int least_surplus = 0;
};

// The powers' error weighs more in a faint segment. So there is one set of bars for strips whose
// lanes all have about the usual mean, and one for the rest.
class FoldBarsByMean {
 public:
  FoldBarsByMean(const LengthPlan& shape, const PowerError& error);

  // They are made again once the score has risen by enough to matter.
  const FoldBars& at(float score, const SegmentSummary& summary);

 private:
  const LengthPlan& shape_;
  PowerError error_;
  float least_usual_mean_;
  float score_ = -std::numeric_limits<float>::infinity();
  std::optional<FoldBars> usual_;
  std::optional<FoldBars> faint_;
};

}  // namespace starsieve::cpu
