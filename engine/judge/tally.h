// Takes the judge's detections in order, and owns the bests and the overflow.
#pragma once

#include <vector>

#include "engine/judge/judge.h"

namespace starsieve {

// Moves `state` on past the batch, and returns the signals that the batch reports.
std::vector<Signal> tally(const SearchPlan& plan, const Batch& batch, JudgedBatch verdict,
                          SearchState& state);

Bars bars_of(const SearchPlan& plan, const SearchState& state);

}  // namespace starsieve
