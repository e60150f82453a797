// Waterfalls of a source, small enough for a page to hold hundreds.
#pragma once

#include <span>

#include "sources/survey/baseband.h"
#include "sources/survey/look.h"

namespace starsieve::survey {

inline constexpr int kWaterfallColumns = 96;

// Hz: narrow enough to lift the tone out of the noise, and wide enough to hold its wandering.
double bin_to_show(const Detection& tone);

// Hz: at least `finest`, and such that a track that moves by `sweep` fits in the picture.
double bin_to_hold(double sweep, double finest);

// The band that both waterfalls need, for a track with `span` Hz around it.
double width_to_cut(double sweep, double span);

// Around the centre of the bands, with bins of at least `bin` and less than twice that.
Waterfall draw_waterfall(std::span<const Polarisation> polarisations, double bin, const Fft& fft);

}  // namespace starsieve::survey
