// Takes the judge's detections in order, and owns the bests and the overflow.
#pragma once

#include <vector>

#include "client/search/judge.h"

namespace starsieve {

// Moves `state` on past the batch, and returns the signals that the batch reports.
std::vector<Signal> tally(const SearchPlan& plan, const Batch& batch, Verdict verdict,
                          SearchState& state);

Bars bars_of(const SearchPlan& plan, const SearchState& state);

}  // namespace starsieve
