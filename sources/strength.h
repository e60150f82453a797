// One scale for all kinds of signal, so that they can be ranked together.
#pragma once

#include "engine/base/signal.h"
#include "sources/observation.h"

namespace starsieve::sources {

// Noise alone rarely gets this far above a production threshold.
inline constexpr double kClearOfNoise = 1.5;

// A spike's power over its threshold. Another kind gets the strength of the spike that beats its
// threshold by the same odds against noise. So 1 is the threshold for every kind.
double strength_of(const Signal& signal, const Observation& observation);

// How many values of its series were summed into a pulse's highest phase.
double folded_terms(const Signal& pulse);

}  // namespace starsieve::sources
