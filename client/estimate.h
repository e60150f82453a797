// `starsieve --estimate`: what a BOINC project has to tell its scheduler about a workunit.
#pragma once

#include "client/options.h"

namespace starsieve {

// Prints `name: value` lines for each workunit, from its header alone. Returns the exit status.
int print_estimates(const Options& options);

}  // namespace starsieve
