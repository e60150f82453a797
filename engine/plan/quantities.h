// What follows directly from a workunit's header.
#pragma once

#include <vector>

#include "engine/base/workunit_header.h"

namespace starsieve {

struct Quantities {
  explicit Quantities(const WorkunitHeader& header);

  int samples;
  double duration;           // s
  double beam;               // degrees, at this subband's frequency
  double beams;              // crossed during the recording; at least 1
  bool drifting;             // the sky moves at a speed that Gaussians are fitted for
  std::vector<int> lengths;  // FFT lengths, ascending
};

}  // namespace starsieve
