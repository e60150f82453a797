// The allowances that a screen makes for its own error.
// docs/margins.md derives them.
#pragma once

namespace starsieve {

// In single precision a power, a sum of powers or a ratio of two such is within this share of the
// judge's.
inline constexpr float kFloatMargin = 2e-3F;

// That holds only where a mean (of a segment, or a Gaussian's floor) is at least this share of the
// mean over all bins. Fainter series are mostly rounding error, and are nominated unseen.
inline constexpr float kFaintShare = 1e-4F;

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
  // bins around, so one strong bin raises it.
  static PowerError of_taps(double window_error, double mean_power, double peak_power);

  // For a sum of `terms` powers.
  float most_true(float measured, int terms) const;
  float least_true(float measured, int terms) const;
  float least_measured(float truth, int terms) const;

  // For a part that truly holds `share` of a whole. It is tightest where powers are near `usual`.
  Line least_part(float share, int part_terms, int whole_terms, float usual) const;
};

}  // namespace starsieve
