// The tone screen that nominates every cell: slow, and the oracle for the others.
#pragma once

#include <memory>

#include "engine/screen/tone_screen.h"

namespace starsieve {

std::unique_ptr<ToneScreen> make_exact_tone_screen(const ToneInput& input, std::size_t threads);

}  // namespace starsieve
