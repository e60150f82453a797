// Which headers the search can run on.
#pragma once

#include "engine/base/workunit_header.h"

namespace starsieve {

// Throws InputError, naming the field, for a value that is absurd or past the limits. Only the
// number of steps is left for SearchPlan to check.
void check_header(const WorkunitHeader& header);

}  // namespace starsieve
