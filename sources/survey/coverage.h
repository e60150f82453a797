// Parts of the plane of time and frequency: those that were searched, or those that were not.
#pragma once

#include <span>
#include <vector>

#include "engine/base/signal.h"
#include "sources/survey/detection.h"

namespace starsieve::survey {

struct Patch {
  double area() const { return (high - low) * (last - first) * share; }

  double low = 0;  // Hz, half way through
  double high = 0;
  double first = 0;  // s
  double last = 0;

  // Of those that were not searched.
  BlankCause cause{};
  double drift = 0;  // Hz/s, of both edges
  double share = 1;
  double snr = 0;  // if not 0, stronger tones were found all the same
};

// Joins it to those with which it makes a rectangle, so that a whole recording is one patch.
void add_patch(std::vector<Patch>& patches, Patch patch);

// The smallest that holds them all.
Patch outline_of(std::span<const Patch> patches);

double area_of(std::span<const Patch> patches);

// How long a tone on the line stays in those of the patches that apply to its snr.
double seconds_inside(const Line& line, double snr, std::span<const Patch> patches);

}  // namespace starsieve::survey
