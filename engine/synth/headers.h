// Ready-made workunit headers.
#pragma once

#include <cstdint>

#include "client/data/workunit_header.h"

namespace starsieve::synth {

inline constexpr std::int64_t kProductionSamples = std::int64_t{1} << 20;

enum class Motion : std::uint8_t {
  drifting,  // the sky crosses the beam in about 12 s: all five finders run
  tracking,  // the beam follows one spot: no Gaussians, and long folds
};

// The settings of an Arecibo production workunit.
AnalysisSettings production_settings();

// Production settings for fewer samples. The FFT lengths and the baseline's chunks shrink to fit;
// thresholds and chirp limits stay. Needs at least kFewestSamples.
inline constexpr std::int64_t kFewestSamples = 1024;
AnalysisSettings settings_for(std::int64_t nsamples);

// 107 s near 1420 MHz in 16-bit samples. With fewer samples than a production workunit, the band
// and the chirp limits narrow in proportion, so that the same finders run in the same way.
WorkunitHeader make_header(Motion motion, std::int64_t nsamples = kProductionSamples);

// Scales every chirp limit so that the highest is `limit` Hz/s: the way to shorten a search.
void limit_chirps(WorkunitHeader& header, double limit);

// Moves the beam evenly from the start position to the end position, and sets `coords` and
// `true_angle_range` to match.
void trace_pointing(WorkunitHeader& header);

}  // namespace starsieve::synth
