// The bell that a source draws as it crosses the beam, and how a fit to it is scored.
#pragma once

#include <vector>

#include "engine/base/workunit_header.h"
#include "engine/plan/quantities.h"

namespace starsieve {

// A fit has to score more than this to become the best.
inline constexpr float kLowestGaussianScore = -12;

struct GaussianModel {
  GaussianModel() = default;
  GaussianModel(const WorkunitHeader& header, const Quantities& quantities, int spectra);

  // score = shape_score(chisqr) + null_score(null_chisqr). The first never rises with its argument
  // and the second never falls.
  double shape_score(double chisqr) const;
  double null_score(double null_chisqr) const;

  int points = 0;      // G: a series is summed into this many
  int group = 0;       // B: values summed into each
  float sigma = 0;     // in points
  int half_width = 0;  // s: sigma, rounded
  int first_centre = 0;
  int end_centre = 0;
  std::vector<double> weights;  // by distance from the centre, 0 … points - 1
  double peak_scale = 0;        // K: 1 / the sum of the weights within half_width
  double duration = 0;          // s, that the points cover
  double null_chi_sq_thresh = 0;
  double shape_offset = 0;
  double null_offset = 0;
};

}  // namespace starsieve
