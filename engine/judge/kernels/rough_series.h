// A series for a probe, which checks a screen and never reaches a result. It is good to some eight
// digits, and its last bits differ from host to host.
#pragma once

#include <span>

#include "engine/judge/plain.h"

namespace starsieve {

inline constexpr int kShortestRoughSeries = 16;

// power[t] is that of `bin` in spectrum t.
void rough_series(const ChirpedSamples& samples, int length, int bin, std::span<double> power);

}  // namespace starsieve
