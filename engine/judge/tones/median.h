// Medians, by which noise is told from what stands out of it.
#pragma once

#include <algorithm>
#include <numbers>
#include <vector>

#include "engine/base/median.h"

namespace starsieve::tones {

// Of a power of noise, over its mean.
inline constexpr float kMedianOfNoise = std::numbers::ln2_v<float>;

// Of each value and `reach` to either side, wrapping round. It follows a slope or a step exactly.
inline std::vector<float> running_median(const std::vector<float>& values, int reach) {
  const auto size = static_cast<int>(values.size());
  const auto at = [&](int index) { return values[(index % size + size) % size]; };
  std::vector<float> window;
  for (int index = -reach; index <= reach; ++index) window.push_back(at(index));
  std::ranges::sort(window);
  std::vector<float> medians(size);
  for (int index = 0; index < size; ++index) {
    medians[index] = window[reach];
    window.erase(std::ranges::lower_bound(window, at(index - reach)));
    const float next = at(index + reach + 1);
    window.insert(std::ranges::lower_bound(window, next), next);
  }
  return medians;
}

}  // namespace starsieve::tones
