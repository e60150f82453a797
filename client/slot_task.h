// `starsieve` with no workunit: a BOINC task, or a stand-in for SETI@home's own worker.
#pragma once

#include "client/options.h"

namespace starsieve {

// Ends the process. Throws UsageError if the current folder is no slot.
[[noreturn]] void run_slot_task(const Options& options);

}  // namespace starsieve
