// When a tone is on.
#pragma once

#include <span>

#include "engine/base/index_range.h"

namespace starsieve::tones {

// Of the powers along a track, each of which is the sum of `noise` powers of mean 1. Either end is
// cut off only if the tone is plainly missing there.
IndexRange time_on(std::span<const double> powers, double noise);

}  // namespace starsieve::tones
