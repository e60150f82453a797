// Ready-made workunit headers.
#pragma once

#include <cstdint>

#include "engine/base/production.h"
#include "engine/base/workunit_header.h"

namespace starsieve::synth {

enum class Motion : std::uint8_t {
  drifting,  // the sky crosses the beam in about 12 s: all five finders run
  tracking,  // the beam follows one spot: no Gaussians, and long folds
};

// 107 s near 1420 MHz in 16-bit samples. With fewer samples than a production workunit, the band
// and the chirp limits narrow in proportion, so that the same finders run in the same way.
WorkunitHeader make_header(Motion motion, std::int64_t nsamples = kProductionSamples);

// Scales every chirp limit so that the highest is `limit` Hz/s: the way to shorten a search.
void limit_chirps(WorkunitHeader& header, double limit);

}  // namespace starsieve::synth
