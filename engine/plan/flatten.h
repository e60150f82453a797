// Evens out the receiver's baseline, so that noise has the same power at every frequency.
#pragma once

#include <span>

#include "engine/base/fft.h"
#include "engine/base/workunit_header.h"

namespace starsieve {

SplitComplex flatten(std::span<const Sample> samples, const AnalysisSettings& settings);

}  // namespace starsieve
