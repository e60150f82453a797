// The half-bin spectra of a ladder's rungs. One rung in twenty is transformed whole, and the others
// come from its sub-bands.
#pragma once

#include "engine/cpu/half_bin_spectrum.h"
#include "engine/plan/shortcuts/coarse_rates.h"

namespace starsieve::cpu {

class RungSpectra {
 public:
  explicit RungSpectra(const Context& context) : context_(context) {}

  // Fills `spectrum` as CoarseSpikes takes it. Returns false if 16 bits cannot hold it. Every
  // `stride`-th rung up to `last_rung` is to follow.
  bool compute(const RateLadder& ladder, int t, std::int64_t rung, std::int64_t last_rung,
               int stride, HalfBinSpectrum& spectrum);

 private:
  bool transform_whole(const RateLadder& ladder, int t, std::int64_t rung, bool with_ripple,
                       HalfBinSpectrum& spectrum) const;

  Context context_;
  // What the bands are of.
  const RateRun* run_ = nullptr;
  int t_ = 0;
  std::int64_t rung_ = 0;
  bool usable_ = false;
  double energy_ = 0;
  Buffer<std::int16_t> bands_;
};

}  // namespace starsieve::cpu
