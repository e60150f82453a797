// The rows on which a device is tested in each batch, whatever they hold.
#pragma once

#include <vector>

#include "engine/plan/plan.h"
#include "engine/screen/screen.h"

namespace starsieve {

// One row for each kind that the steps seek, at lengths that vary from batch to batch. The series
// kinds share a row where they can, as a series costs the judge a pass over all the samples.
std::vector<RowId> choose_probes(const SearchPlan& plan, std::size_t first_step,
                                 std::size_t end_step);

}  // namespace starsieve
