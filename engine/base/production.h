// The header of a production workunit, as SETI@home's splitter wrote it for Arecibo. Whatever makes
// a workunit starts from these values.
#pragma once

#include <cstdint>

#include "engine/base/workunit_header.h"

namespace starsieve {

inline constexpr std::int64_t kProductionSamples = std::int64_t{1} << 20;
inline constexpr double kProductionRate = 2.5e6 / 256;  // Hz: the recorder's band, in 256 parts
inline constexpr double kProductionBeam = 0.05;         // degrees

// The settings of an Arecibo production workunit.
AnalysisSettings production_settings();

// Production settings for fewer samples. The FFT lengths and the baseline's chunks shrink to fit;
// thresholds and chirp limits stay. Needs at least kFewestSamples.
inline constexpr std::int64_t kFewestSamples = 1024;
AnalysisSettings settings_for(std::int64_t nsamples);

}  // namespace starsieve
