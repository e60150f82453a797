#include "client/cpu/cpu_screen.h"

#include "client/search/exact_screen.h"

namespace starsieve {

std::vector<std::string> simd_targets() { return {"scalar"}; }

std::unique_ptr<Screen> make_cpu_screen(const SearchInput& input, ThreadPool& pool,
                                        const RunControl&, const std::string&) {
  return make_exact_screen(input, pool.size());
}

}  // namespace starsieve
