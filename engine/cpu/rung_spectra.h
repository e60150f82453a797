// The half-bin spectra of a ladder's rungs. One rung in 19 is transformed whole, and the others
// come from its sub-bands.
#pragma once

#include "engine/cpu/half_bin_spectrum.h"
#include "engine/plan/shortcuts/coarse_rates.h"

namespace starsieve::cpu {

class RungSpectra {
 public:
  RungSpectra(const Context& context, HalfBinSpectrum& whole) : context_(context), whole_(whole) {}

  // Of spectrum t with the rung's chirp about its middle, over its own mean. Null if 16 bits cannot
  // hold it. Every `stride`-th rung up to `last_rung` is to follow.
  RungSurvey* survey(const RateLadder& ladder, int t, std::int64_t rung, std::int64_t last_rung,
                     int stride, const SurveyWants& wants);

 private:
  bool transform_whole(const RateLadder& ladder, int t, std::int64_t rung);
  RungSurvey* survey_whole(const RateLadder& ladder, int t, std::int64_t rung,
                           const SurveyWants& wants);

  Context context_;
  HalfBinSpectrum& whole_;
  RungSurvey survey_;
  // What the bands are of.
  const RateRun* run_ = nullptr;
  int t_ = 0;
  std::int64_t rung_ = 0;
  bool usable_ = false;
  double energy_ = 0;
  Buffer<std::int16_t> bands_;
};

}  // namespace starsieve::cpu
