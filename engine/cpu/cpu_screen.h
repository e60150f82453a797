// The screen that runs on the host's vector units.
#pragma once

#include <memory>
#include <string>

#include "client/cpu/simd_targets.h"
#include "client/search/run_control.h"
#include "client/search/screen.h"
#include "client/search/search_input.h"
#include "client/search/thread_pool.h"

namespace starsieve {

// `simd_target`, unless empty, is passed to use_simd_target. The arguments have to outlive the
// screen.
std::unique_ptr<Screen> make_cpu_screen(const SearchInput& input, ThreadPool& pool,
                                        const RunControl& control,
                                        const std::string& simd_target = "");

}  // namespace starsieve
