// kWaterfallTaps, rounded to bytes.
#pragma once

#include <vector>

#include "engine/cpu/kernels/interpolate.h"

namespace starsieve::cpu {

class WaterfallTaps {
 public:
  // As large as it can be: two products of a tap and a byte have to add up within 16 bits.
  static constexpr int kUnit = 148;
  // The most that rounding changes a window by (rms).
  static constexpr float kRoundingError = 0.0065F;
  // Of the root of the taps' summed squares.
  static constexpr float kMostNoiseGain = 0.81F;

  struct Entry {
    ByteTaps taps;
    float power_scale;  // takes out kUnit², and what rounding did to the gain
  };

  WaterfallTaps();

  const ShiftTaps& exact() const { return exact_; }
  const Entry& at(int entry) const { return entries_[entry]; }

 private:
  ShiftTaps exact_;
  std::vector<Entry> entries_;
};

}  // namespace starsieve::cpu
