// The path of a beam across the sky.
#pragma once

#include "engine/base/workunit_header.h"

namespace starsieve {

// Moves the beam evenly from the start position to the end position, and sets `coords` and
// `true_angle_range` to match.
void trace_pointing(WorkunitHeader& header);

}  // namespace starsieve
