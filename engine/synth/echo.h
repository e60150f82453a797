// An echo, which ripples the spectrum and so shows as an autocorrelation.
#pragma once

#include <cstdint>
#include <span>

#include "engine/base/workunit_header.h"
#include "engine/synth/tone.h"

namespace starsieve::synth {

// Gives one spectrum's samples, which start at `first`, an autocorrelation of `peak_power` at
// `delay_bin` once `chirp` is taken out. Returns false, and changes nothing, if none can be so
// high.
bool add_echo(const Tone& chirp, int delay_bin, double peak_power, std::span<Sample> samples,
              std::int64_t first);

}  // namespace starsieve::synth
