// The pulse bar as sums of a ByteSegment, for every period and depth of one length.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/plan/margins.h"
#include "engine/plan/plan.h"

namespace starsieve::cpu {

struct FoldBars {
  FoldBars() = default;
  // `error` is that of 16-bit powers.
  FoldBars(const LengthPlan& shape, float score, const PowerError& error);

  bool usable = true;                             // not if some bar is so low that all pass it
  std::array<std::vector<std::int16_t>, 3> sums;  // laid out as each family's levels
  std::array<int, 3> least_at_depth_0{};

  // n values sum to at most n · pivot + the segment's surplus. So with less surplus than this, no
  // fold matters at depth 0, nor at depth 1 if that is the last.
  std::uint8_t pivot = 0;
  int least_surplus = 0;
};

}  // namespace starsieve::cpu
