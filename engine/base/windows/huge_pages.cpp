#include "engine/base/huge_pages.h"

namespace starsieve {

// Windows gives them only to accounts with a privilege that volunteers' do not have.
void ask_for_huge_pages(void* /*memory*/, std::size_t /*bytes*/) {}

}  // namespace starsieve
