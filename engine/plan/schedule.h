// The ordered list of chirp rates and FFT lengths that a search goes through.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/base/workunit_header.h"
#include "engine/plan/quantities.h"

namespace starsieve {

struct Step {
  std::int64_t chirp_index = 0;  // signed, in units of Schedule::chirp_unit
  int length = 0;
  bool fits_gaussians = false;
  bool folds_pulses = false;
};

struct Schedule {
  double chirp_unit = 0;    // Hz/s
  std::vector<Step> steps;  // by size of index, then positive first, then by length
};

Schedule make_schedule(const WorkunitHeader& header, const Quantities& quantities);

}  // namespace starsieve
