// The two chi-squares of a Gaussian fit in single precision, and how far errors could move them.
#pragma once

#include "engine/cpu/kernels/layout.h"
#include "engine/plan/gaussian_model.h"

namespace starsieve::cpu {

// What depends on a point's distance from the centre. Distance d is at points - 1 + d.
struct BellTables {
  explicit BellTables(const GaussianModel& model);

  int points;
  int group;
  Buffer<float> bell;
  Buffer<float> root;       // of the bell
  Buffer<float> in_height;  // the point's weight in the peak
  Buffer<float> in_floor;   // 1 or 0
};

struct ChiSquare {
  float value = 0;
  float slope =
      0;  // its deviation, if each amplitude had an error as large as the floor's amplitude
};

struct BellFit {
  ChiSquare shape;  // against the bell
  ChiSquare null;   // against the floor
};

// The peak over the floor. This and fit_bell read up to kBlock values past the last point.
float bell_height(const BellTables& tables, const float* points, int centre, float floor);

// `outside` is the number of points in the floor.
BellFit fit_bell(const BellTables& tables, const float* points, int centre, float floor,
                 int outside, float height);

}  // namespace starsieve::cpu
