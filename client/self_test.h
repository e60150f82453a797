// --self-test: searches a generated workunit that holds all five kinds of signal, once with the
// back end under test and once with the judge alone.
#pragma once

#include <functional>
#include <memory>
#include <ostream>

#include "client/search/run_control.h"
#include "client/search/screen.h"
#include "client/search/search_input.h"
#include "client/search/thread_pool.h"

namespace starsieve {

using SelfTestScreenMaker = std::function<std::unique_ptr<Screen>(const SearchInput&)>;

// Writes a line for each kind and the verdict to `out`, and returns whether the test passed. A
// screen that fails in mid-run fails the test: nothing falls back to the CPU. What `make_screen`
// throws, and Interrupted, pass through.
bool run_self_test(const SelfTestScreenMaker& make_screen, ThreadPool& pool,
                   const RunControl& control, std::ostream& out);

}  // namespace starsieve
