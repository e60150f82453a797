#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

namespace starsieve {

// The upper one, of an even number; 0 of none. It reorders the values.
template <typename T>
T median_of(std::vector<T>& values) {
  if (values.empty()) return 0;
  const auto middle = values.begin() + static_cast<std::ptrdiff_t>(values.size() / 2);
  std::nth_element(values.begin(), middle, values.end());
  return *middle;
}

}  // namespace starsieve
