// Large pages for memory that is gone through in long strides.
#pragma once

#include <cstddef>

namespace starsieve {

inline constexpr std::size_t kHugePageBytes = std::size_t{2} << 20;

// Only a wish, which a system may ignore. Both arguments are multiples of kHugePageBytes.
void ask_for_huge_pages(void* memory, std::size_t bytes);

}  // namespace starsieve
