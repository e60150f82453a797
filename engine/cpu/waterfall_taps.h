// The taps of the shared waterfall: for each bend, and for each fraction of a half bin.
// docs/margins.md derives their errors, and waterfall_taps_test.cpp measures them.
#pragma once

#include <vector>

#include "engine/cpu/kernels/refine.h"

namespace starsieve::cpu {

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
    BendTaps exact;
    BendFactors factors;
    float misfit;  // rms, of either
  };

  WaterfallTaps();

  const std::vector<Bend>& bends() const { return bends_; }
  const Bend& nearest(double bend) const;
  // By fraction.
  const std::vector<RealTaps>& exact() const { return exact_; }
  const std::vector<TapBytes>& bytes() const { return bytes_; }

 private:
  std::vector<Bend> bends_;
  std::vector<RealTaps> exact_;
  std::vector<TapBytes> bytes_;
};

}  // namespace starsieve::cpu
