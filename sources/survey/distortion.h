// The harmonics and intermodulation products that a quantiser, or clipping, makes of loud tones.
#pragma once

#include <utility>
#include <vector>

#include "sources/survey/ghost.h"

namespace starsieve::survey {

// Those of the tones that others caused, when they were sampled together. `coarse` says that the
// quantiser is known to have few bits; otherwise a harmonic has to show that it was overloaded.
std::vector<std::pair<const Detection*, Ghost>> find_distortion(const Tones& tones,
                                                                const Sampling& sampling,
                                                                bool coarse);

}  // namespace starsieve::survey
