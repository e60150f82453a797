// The screen that nominates everything: slow, and the oracle for the others.
#pragma once

#include <memory>

#include "engine/plan/search_input.h"
#include "engine/screen/screen.h"

namespace starsieve {

std::unique_ptr<Screen> make_exact_screen(const SearchInput& input, std::size_t threads);

}  // namespace starsieve
