// Where an injected signal falls among the spectra of its FFT length.
#pragma once

#include <vector>

#include "engine/plan/plan.h"
#include "engine/synth/inject.h"

namespace starsieve::synth {

struct Layout {
  Injection placed;
  double threshold = 0;  // in the units of Injection::power
  int first = 0;         // the finder compares the signal with `count` spectra from this one
  int count = 1;
  std::vector<int> on;  // which of those hold a pulse or a part of a triplet, from `first`
  int centre = 0;       // of a Gaussian, in points
  int delay_bin = 0;    // of an autocorrelation
};

Layout lay_out(const SearchPlan& plan, const Injection& wanted);

// Hz above `base`, of the bin that is nearest to the signal.
double bin_offset(const SearchPlan& plan, const Injection& placed);

}  // namespace starsieve::synth
