// Turns what the card sent back into candidates.
#pragma once

#include <vector>

#include "client/search/plan.h"
#include "client/search/screen.h"
#include "cuda/mailbox.h"

namespace starsieve::gpu {

// Raises `bars` to what the batch reached, and leaves out the rows that they beat. Throws
// ScreenFailure if a transform was wrong.
std::vector<Candidate> read_reply(const SearchPlan& plan, const Reply& reply, Bars& bars);

}  // namespace starsieve::gpu
