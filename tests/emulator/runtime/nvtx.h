// Follows NVTX ranges, as a profiler would.
#pragma once

#include <string>

namespace starsieve::emulator {

// Of the calling thread; empty outside any range.
std::string innermost_nvtx_range();

}  // namespace starsieve::emulator
