// Lets a search use a screen that the test keeps, so that it can look at it afterwards.
#pragma once

#include <memory>

#include "engine/search/search.h"

namespace starsieve {

inline ScreenMaker lend(Screen& screen) {
  return [&screen](const SearchInput&, ThreadPool&, const RunControl&) {
    return std::shared_ptr<Screen>(&screen, [](Screen*) {});
  };
}

}  // namespace starsieve
