// The fields that all signals have: when, where on the sky, and at what frequency.
#pragma once

#include "engine/base/signal.h"
#include "engine/plan/plan.h"

namespace starsieve {

// `time` is a Julian day.
Pointing pointing_at(const WorkunitHeader& header, double time);

// A signal found in `bin`, `seconds` into the recording, with none of its own measures yet.
Signal locate(const SearchPlan& plan, const Step& step, Kind kind, int bin, double seconds);

}  // namespace starsieve
