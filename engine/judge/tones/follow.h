// From a rough line to a measured piece of a tone, which is then taken out of the plane.
#pragma once

#include <optional>

#include "engine/judge/tones/piece.h"

namespace starsieve::tones {

// A tone is measured in spectra that are short enough for it to last so many.
inline constexpr int kFewestSpectra = 8;

struct Lead {
  Line line;
  Interval on;
  double reach = 0;  // Hz, by which the line may be off
  int length = 0;    // of the spectra to measure it in, in samples of the workunit
  double power = 0;  // in a cell of the plane; 0 if it is too faint to show there
};

// Nothing, and the plane stays as it is, if the piece has less than `least_energy`.
std::optional<Piece> take_out(Plane& plane, const Lead& lead, double least_energy);

}  // namespace starsieve::tones
