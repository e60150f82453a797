// The GPU and the cores that a task in a slot may use.
#pragma once

#include <cstddef>

#include "boinc_glue/boinc_client.h"
#include "client/options.h"
#include "tools/common/backends.h"

namespace starsieve {

// Under a client, a task that was given no GPU never takes one, whatever its flags say.
BackendOptions backend_in_slot(const BackendOptions& flags, const boinc::Assignment& assignment);

std::size_t threads_in_slot(const Options& options, const boinc::Assignment& assignment);

}  // namespace starsieve
