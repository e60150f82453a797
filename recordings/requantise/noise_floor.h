// Measures how a channel's noise depends on frequency. The samples' number is a power of two, from
// kFewestSamples up, and their power does not change much with time.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/base/workunit_header.h"

namespace starsieve {

// The power that a sample would have if all the band were like each bin, in the order of a
// transform's bins. Narrow signals, drifting ones and bursts do not count.
std::vector<double> noise_floor(std::span<const Sample> samples);

// The same, unless it is flat enough for the five finders. Most that are flat cost little to tell.
std::optional<std::vector<double>> uneven_noise_floor(std::span<const Sample> samples);

// The share of the band that flat noise would fill if its power wavered as much in time.
double filled_share(const std::vector<double>& floor);

}  // namespace starsieve
