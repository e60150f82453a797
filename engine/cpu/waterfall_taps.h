// The taps of the shared waterfall: for each bend, and for each fraction of a half bin.
// docs/margins.md derives their errors, and waterfall_taps_test.cpp measures them.
#pragma once

#include <complex>
#include <vector>

#include "engine/cpu/kernels/interpolate.h"
#include "engine/plan/shortcuts/shift_taps.h"

namespace starsieve::cpu {

// Their error takes in that of the transform.
inline constexpr TapSet kFractionTaps{.count = 4,
                                      .span = 1,
                                      .fraction_bits = 8,
                                      .bends_a_radian = 128,
                                      .most_bend = 0,
                                      .taper = 0.55,
                                      .ridge = 1e-7,
                                      .error = 0.0032};

class WaterfallTaps {
 public:
  // Beyond this, the middle tap would no longer be the largest.
  static constexpr double kMostBend = 1.6;
  // The amplitude of a usual power, in bytes. The taps have what is left of 16 bits.
  static constexpr int kByteUnit = 16;
  // The most that rounding a fraction's taps changes their window by (rms).
  static constexpr float kRoundingError = 0.0075F;
  // Of the root of their summed squares.
  static constexpr float kMostNoiseGain = 0.8F;

  struct Bend {
    double radians;
    std::array<std::complex<float>, 3> exact;  // from the middle outward
    BendFactors factors;
    float misfit;  // rms, of either
  };

  struct Fraction {
    std::array<float, kFractionTaps.count> exact;
    TapBytes bytes;
  };

  WaterfallTaps();

  const std::vector<Bend>& bends() const { return bends_; }
  const Bend& nearest(double bend) const;
  const Fraction& at(int fraction) const { return fractions_[fraction]; }

 private:
  std::vector<Bend> bends_;
  std::vector<Fraction> fractions_;
};

}  // namespace starsieve::cpu
