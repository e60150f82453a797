// The screen that runs on the host's vector units.
#pragma once

#include <memory>

#include "engine/base/run_control.h"
#include "engine/base/thread_pool.h"
#include "engine/cpu/simd_targets.h"
#include "engine/plan/search_input.h"
#include "engine/screen/screen.h"

namespace starsieve {

// The arguments have to outlive the screen.
std::unique_ptr<Screen> make_cpu_screen(const SearchInput& input, ThreadPool& pool,
                                        const RunControl& control);
// The same, with batches that should take each thread about that long.
std::unique_ptr<Screen> make_paced_cpu_screen(const SearchInput& input, ThreadPool& pool,
                                              const RunControl& control, double batch_seconds);

}  // namespace starsieve
