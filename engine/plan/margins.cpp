#include "engine/plan/margins.h"

#include <algorithm>
#include <cmath>

namespace starsieve {

PowerError PowerError::of_floats(double mean_power) {
  return {margin("float-transform", static_cast<float>(0x1p-17 * std::sqrt(mean_power))), 0};
}

// Each root is replaced by its tangent, √V ≤ (V/ρ + ρ) / 2, which leaves a straight line.
Line PowerError::least_part(float share, int part_terms, int whole_terms, float usual) const {
  const float whole_root = std::sqrt(usual * static_cast<float>(whole_terms));
  const float part_root = std::sqrt(std::max(share, 0.F)) * whole_root;
  const float whole_kept = 1 - relative() - spread() / (2 * whole_root);
  const float part_kept = 1 - relative() - spread() / (2 * part_root);
  if (!(whole_kept > 0 && part_kept > 0)) return {};
  const float whole_lost = spread() * whole_root / 2 + surplus(whole_terms);
  const float part_lost = spread() * part_root / 2 + static_cast<float>(part_terms) * rounding;
  return {share * part_kept * whole_kept, share * part_kept * whole_lost + part_lost};
}

}  // namespace starsieve
