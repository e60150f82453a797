// The tone screen that runs on the host's vector units.
#pragma once

#include <memory>

#include "engine/base/run_control.h"
#include "engine/base/thread_pool.h"
#include "engine/screen/tone_screen.h"

namespace starsieve {

// The arguments have to outlive the screen.
std::unique_ptr<ToneScreen> make_cpu_tone_screen(const ToneInput& input, ThreadPool& pool,
                                                 const RunControl& control);

}  // namespace starsieve
