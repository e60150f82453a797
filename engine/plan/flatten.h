// Evens out the receiver's baseline, so that noise has the same power at every frequency.
#pragma once

#include <span>

#include "client/data/workunit_header.h"
#include "client/search/fft.h"

namespace starsieve {

SplitComplex flatten(std::span<const Sample> samples, const AnalysisSettings& settings);

}  // namespace starsieve
