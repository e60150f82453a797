// The screen that nominates everything: slow, and the oracle for the others.
#pragma once

#include <memory>

#include "client/search/screen.h"
#include "client/search/search_input.h"

namespace starsieve {

std::unique_ptr<Screen> make_exact_screen(const SearchInput& input, std::size_t threads);

}  // namespace starsieve
