// The allowances that a screen makes for its own error.
// docs/margins.md derives them.
#pragma once

#include <cmath>

#include "engine/base/host_device.h"
#include "engine/plan/margin_switch.h"

namespace starsieve {

// In single precision a power, a sum of powers or a ratio of two such is within this share of the
// judge's.
inline constexpr float kFloatMargin = 2e-3F;

// By how much a spike or an autocorrelation may differ from one that measures `peak_power`. The
// small constant is for a row that holds nothing but rounding error.
constexpr float peak_power_margin(float peak_power) {
  return margin("float-peak", kFloatMargin * peak_power + 1e-4F);
}

// That holds only where a mean (of a segment, or a Gaussian's floor) is at least this share of the
// mean over all bins. Fainter series are mostly rounding error, and are nominated unseen.
inline constexpr float kFaintShare = 1e-4F;
constexpr float faint_share() { return margin("faint-series", kFaintShare); }

// A statistical margin is this many standard deviations.
inline constexpr float kSigmas = 6;

// The least that a part can measure, given what a whole measures: slope · whole - offset.
struct Line {
  float slope = 0;
  float offset = 0;
};

// How far a screen's powers may be from the judge's, beyond kFloatMargin.
struct PowerError {
  float amplitude = 0;  // rms error of a bin's complex value, in the root of the power's unit
  float rounding = 0;   // the most by which storing a power moves it

  // Of single precision, in a spectrum of that mean power.
  static PowerError of_floats(double mean_power);
  // Of interpolating with a window that is off by `window_error` (rms). The error comes from the
  // bins around, so one strong bin raises it. Loudness gives `loudest_part`.
  STARSIEVE_HOST_DEVICE static PowerError of_taps(float window_error, float loudest_part,
                                                  float peak_power) {
    return {window_error * std::sqrt(loudest_part + margin("strong-bin", peak_power / 4)), 0};
  }

  // A weighted sum's variance is at most its top weight times that of a plain sum of the same size.
  PowerError weighted_by(double top_weight) const {
    return {amplitude * static_cast<float>(std::sqrt(top_weight)), rounding};
  }

  // For a sum of `terms` powers.
  STARSIEVE_HOST_DEVICE float most_true(float measured, int terms) const {
    return measured * (1 + relative()) + spread() * std::sqrt(measured) + surplus(terms);
  }
  STARSIEVE_HOST_DEVICE float least_true(float measured, int terms) const {
    const float least =
        measured * (1 - relative()) - spread() * std::sqrt(measured) - surplus(terms);
    return least < 0 ? 0 : least;
  }
  STARSIEVE_HOST_DEVICE float least_measured(float truth, int terms) const {
    const float least = truth * (1 - relative()) - spread() * std::sqrt(truth) -
                        static_cast<float>(terms) * rounding;
    return least < 0 ? 0 : least;
  }

  // For a part that truly holds `share` of a whole. It is tightest where powers are near `usual`.
  Line least_part(float share, int part_terms, int whole_terms, float usual) const;

  // An error e in the amplitudes moves a sum of powers V by 2·Re⟨x, e⟩, whose deviation is e·√(2V).
  // This is the margin for that, over √V.
  constexpr float spread() const { return kSigmas * 1.41421356F * allowed_amplitude(); }

 private:
  // Half of the margin for each side of a ratio.
  static constexpr float relative() { return margin("float-sums", kFloatMargin / 2); }
  constexpr float allowed_amplitude() const { return margin("amplitudes", amplitude); }

  // The error's own power, and the rounding.
  constexpr float surplus(int terms) const {
    const float own_power = 2 * allowed_amplitude() * allowed_amplitude();
    return spread() * spread() + static_cast<float>(terms) * (own_power + rounding);
  }
};

}  // namespace starsieve
