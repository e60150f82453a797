// What a series has to look like for a Gaussian fit to it to matter. docs/margins.md has the proof.
#pragma once

#include "engine/plan/gaussian_model.h"

namespace starsieve {

struct GaussianBound {
  GaussianBound() = default;
  // For fits that are reported, or that score `bar` or more, once the first fit has been made.
  GaussianBound(const GaussianModel& model, const AnalysisSettings& settings, float bar);

  double least_gain = 0;   // null_chisqr - chisqr
  double least_share = 0;  // of the series' total, within 2s of the centre
  // The same, with what lies within s of the centre added again, times the weight. It is tighter.
  double inner_weight = 0;
  double least_weighted_share = 0;
};

}  // namespace starsieve
