#include "client/search/margins.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace starsieve {
namespace {

// Half of the margin for each side of a ratio.
constexpr float kRelative = kFloatMargin / 2;

// An error e in the amplitudes moves a sum of powers V by 2·Re⟨x, e⟩, whose deviation is e·√(2V).
// This is the margin for that, over √V.
float spread_of(const PowerError& error) {
  return kSigmas * std::numbers::sqrt2_v<float> * error.amplitude;
}

// The error's own power, and the rounding.
float surplus_of(const PowerError& error, int terms) {
  const float spread = spread_of(error);
  return spread * spread +
         static_cast<float>(terms) * (2 * error.amplitude * error.amplitude + error.rounding);
}

}  // namespace

PowerError PowerError::of_floats(double mean_power) {
  return {static_cast<float>(0x1p-17 * std::sqrt(mean_power)), 0};
}

PowerError PowerError::of_taps(double window_error, double mean_power, double peak_power) {
  return {static_cast<float>(window_error * std::sqrt(mean_power + peak_power / 4)), 0};
}

float PowerError::most_true(float measured, int terms) const {
  return measured * (1 + kRelative) + spread_of(*this) * std::sqrt(measured) +
         surplus_of(*this, terms);
}

float PowerError::least_true(float measured, int terms) const {
  return std::max(measured * (1 - kRelative) - spread_of(*this) * std::sqrt(measured) -
                      surplus_of(*this, terms),
                  0.F);
}

float PowerError::least_measured(float truth, int terms) const {
  return std::max(truth * (1 - kRelative) - spread_of(*this) * std::sqrt(truth) -
                      static_cast<float>(terms) * rounding,
                  0.F);
}

// Each root is replaced by its tangent, √V ≤ (V/ρ + ρ) / 2, which leaves a straight line.
Line PowerError::least_part(float share, int part_terms, int whole_terms, float usual) const {
  const float spread = spread_of(*this);
  const float whole_root = std::sqrt(usual * static_cast<float>(whole_terms));
  const float part_root = std::sqrt(std::max(share, 0.F)) * whole_root;
  const float whole_kept = 1 - kRelative - spread / (2 * whole_root);
  const float part_kept = 1 - kRelative - spread / (2 * part_root);
  if (!(whole_kept > 0 && part_kept > 0)) return {};
  const float whole_lost = spread * whole_root / 2 + surplus_of(*this, whole_terms);
  const float part_lost = spread * part_root / 2 + static_cast<float>(part_terms) * rounding;
  return {share * part_kept * whole_kept, share * part_kept * whole_lost + part_lost};
}

}  // namespace starsieve
