// What the judge and every screen work from. It never changes once made.
#pragma once

#include <span>
#include <vector>

#include "engine/base/fft.h"
#include "engine/base/workunit_header.h"
#include "engine/plan/plan.h"

namespace starsieve {

struct SearchInput {
  // Throws InputError for a header that cannot be searched, or too few samples.
  SearchInput(const WorkunitHeader& header, std::span<const Sample> samples);

  const SearchPlan plan;
  const std::vector<Sample> tone_samples;  // as they came, if tones are sought
  // What follows is for the five other finders, and is empty if they are off.
  const Fft fft;            // for every length of the plan
  const SplitComplex flat;  // the samples, with their baseline flattened
  const double mean_power;  // of one flattened sample; a bin of length N holds N times it
};

}  // namespace starsieve
