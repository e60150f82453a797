// `starsieve WORKUNIT...`: the worker as an ordinary Unix program.
#pragma once

#include "client/options.h"

namespace starsieve {

// Returns the exit status.
int search_workunits(const Options& options);

}  // namespace starsieve
