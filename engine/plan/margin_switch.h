// Names each allowance that a screen makes, so that a test can be shown to fail without it.
//
// Only scripts/check-margins defines STARSIEVE_MARGIN_SWITCH. In every other build, margin() is its
// second argument and nothing more.
#pragma once

#include <cstdlib>
#include <string_view>
#include <type_traits>

namespace starsieve {

#if defined(STARSIEVE_MARGIN_SWITCH) && !defined(__CUDACC__)
inline bool is_named_in_environment(const char* name) {
  static const char* const removed = std::getenv("STARSIEVE_WITHOUT_MARGIN");
  return removed != nullptr && std::string_view(removed) == name;
}
constexpr bool is_margin_removed(const char* name) {
  return !std::is_constant_evaluated() && is_named_in_environment(name);
}
#else
constexpr bool is_margin_removed(const char*) { return false; }
#endif

// `name` is a literal, which tests/margins.txt lists. `without` is the value that allows nothing.
template <typename T>
constexpr T margin(const char* name, T allowance, std::type_identity_t<T> without = {}) {
  return is_margin_removed(name) ? without : allowance;
}

}  // namespace starsieve
