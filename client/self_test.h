// --self-test: searches a generated workunit that holds every kind of signal, once with the
// back end under test and once with the judge alone.
#pragma once

#include <cstddef>
#include <ostream>

#include "tools/common/backends.h"

namespace starsieve {

// Writes a line for each kind and the verdict to `out`, and returns whether the test passed. A
// screen that fails in mid-run fails the test: nothing falls back to the CPU. Throws ScreenFailure
// if no screen can be made.
bool run_self_test(const BackendOptions& backend, std::size_t threads, std::ostream& out);

}  // namespace starsieve
