// Whether a tone lies on a known track, though it is too faint for the search.
#pragma once

#include <optional>
#include <span>

#include "sources/survey/baseband.h"

namespace starsieve::survey {

// How far from the line the test has to look, to either side. 0 if the line, carried so far,
// is too vague to test.
double faint_test_reach(const Line& line, double time);

// Its snr, if it is there, in bands that have followed the line. The search had spectra of
// `spectrum_seconds`.
std::optional<double> test_for_faint_tone(std::span<const Polarisation> polarisations,
                                          const Line& line, double spectrum_seconds,
                                          const Fft& fft);

}  // namespace starsieve::survey
