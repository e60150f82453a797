// The screen that runs on the host's vector units.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "client/search/run_control.h"
#include "client/search/screen.h"
#include "client/search/search_input.h"
#include "client/search/thread_pool.h"

namespace starsieve {

// The instruction sets that this program holds and this host can run, best first.
std::vector<std::string> simd_targets();

// `simd_target` is one of simd_targets(), in any case, or empty for the best. Throws InputError for
// any other. The arguments have to outlive the screen.
std::unique_ptr<Screen> make_cpu_screen(const SearchInput& input, ThreadPool& pool,
                                        const RunControl& control,
                                        const std::string& simd_target = "");

}  // namespace starsieve
