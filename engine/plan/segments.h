// The stretches of a series, about one beam long, in which triplets and pulses are sought.
#pragma once

#include <algorithm>

#include "engine/base/workunit_header.h"
#include "engine/plan/quantities.h"

namespace starsieve {

struct Segments {
  int length = 0;   // values in each
  int advance = 1;  // from the start of one to the next
  int count = 0;
  int last_start = 0;  // the last one ends where the series does

  constexpr int start(int index) const { return std::min(index * advance, last_start); }
};

Segments make_segments(const WorkunitHeader& header, const Quantities& quantities, int spectra);

}  // namespace starsieve
