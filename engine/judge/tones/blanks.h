// Says what was not searched, in a bounded number of signals.
#pragma once

#include <vector>

#include "engine/judge/tones/description.h"

namespace starsieve::tones {

// `blanked` is [row][bin] of the plane.
std::vector<Signal> blanks_of_bursts(const Describer& describer, const std::vector<bool>& blanked);

// The frequencies and the times that hold no noise.
std::vector<Signal> blanks_of_emptiness(const Describer& describer);

Signal blank_of_track(const Describer& describer, const Piece& piece);

// All the workunit's own band, in which tones fainter than `snr` may be missing.
Signal blank_of_crowd(const Describer& describer, double snr);

}  // namespace starsieve::tones
