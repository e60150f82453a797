// One spectrum at every half bin, in 16-bit fixed point. All the shared work starts from it.
#pragma once

#include "engine/cpu/kernels/fft.h"
#include "engine/cpu/nominations.h"

namespace starsieve::cpu {

// Whether a transform has kept its energy, which it does not if a value was clipped. Both are
// sums of `length` powers.
bool keeps_energy(double found, double expected, int length, double tolerance_a_bin);

class HalfBinSpectrum {
 public:
  // So high a power still leaves room in 16 bits for all that is done with the spectrum.
  static constexpr int kHighestPeak = 48 * kPowerUnit;

  explicit HalfBinSpectrum(const Context& context) : context_(context) {}

  // Scales `usual_power` to kPowerUnit; `taper` may be null. Returns false if 16 bits cannot hold
  // the spectrum.
  bool compute(const Chirped& samples, int length, float usual_power, const float* taper);
  // Whether one half, with these powers, came through its transform unclipped.
  static bool is_sound(const PowerSummary& half, double energy, int length);

  Columns layout;
  double energy = 0;  // what the powers of each half have to add up to
  HalfBins bins;
  int peak = 0;

 private:
  Context context_;
  Buffer<std::int16_t> samples_;
  Buffer<std::int16_t> scratch_;
};

}  // namespace starsieve::cpu
