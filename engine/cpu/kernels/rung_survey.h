// All that a ladder takes from the half-bin spectrum of a rung. It is gathered sixteen bands at a
// time, while they are in the first-level cache, so a spectrum made from bands is never stored.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <vector>

#include "engine/cpu/kernels/layout.h"
#include "engine/plan/shortcuts/ladder_margins.h"

namespace starsieve::cpu {

using WindowBins = std::array<std::int16_t, 2 * kSpikeTaps.count>;  // re, im of each half bin

// A place where a nearby chirp rate could make a spike.
struct BrightWindow {
  int first_bin;
  int energy;  // at least the sum of its powers, weighted as window_gain has it
  WindowBins bins;
};

struct SurveyWants {
  static constexpr int kNoWindows = std::numeric_limits<int>::max();

  int least_energy = kNoWindows;
  std::size_t most_windows = 0;
  bool ripple = false;
};

// Only the peak and the totals mean anything if the peak is above 16384.
struct RungSurvey {
  Columns layout;
  std::array<double, 2> totals{};  // of the powers of the whole bins, and of the half bins
  int peak = 0;

  std::vector<BrightWindow> windows;
  bool has_all_windows = true;

  // 2 · (power - kPowerUnit), of the whole bins as real parts and the half bins as imaginary parts.
  // It has one block to spare.
  Buffer<std::int16_t> ripple;
  double ripple_energy = 0;    // Σ |ripple|² / 32768
  double ripple_of_tones = 0;  // the part of that from bins with a power above highest_calm_power
};

}  // namespace starsieve::cpu
