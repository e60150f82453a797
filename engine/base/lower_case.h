// For names that are the same in either case.
#pragma once

#include <string>

namespace starsieve {

// Only A to Z change, whatever the locale.
inline std::string in_lower_case(std::string text) {
  for (char& c : text) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return text;
}

}  // namespace starsieve
