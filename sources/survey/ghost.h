// A loud tone has ghosts: tracks that follow from its own by arithmetic. A weaker detection that
// lies on one from end to end is that ghost. Taking a real tone for one is the worse mistake, so a
// match has to be too close for chance.
#pragma once

#include <string>
#include <vector>

#include "sources/survey/detection.h"

namespace starsieve::survey {

inline constexpr double kGhostHertz = 1;  // by which even a clean one may lie off its track

struct Ghost {
  std::string cause() const;

  const Detection* parent;
  const char* name;
  Line line;
  double repeat;  // Hz; it also lies at every multiple of this from the line
  double blur;    // Hz
  double most_snr;
};

// Of one stretch, loudest first.
using Tones = std::vector<const Detection*>;

// How far from its line a tone may be.
double blur_of(const Detection& tone);

// The track whose distance from the centre is `times` that of the parent's.
Ghost multiple_of(const Detection& parent, const Sampling& sampling, int times, const char* name,
                  double most_snr);

// How far from the ghost's line the tone may be, and still be that ghost.
double reach_of(const Detection& tone, const Ghost& ghost);

bool lies_on(const Detection& tone, const Line& line, double repeat, double reach);

bool is_ghost(const Detection& tone, const Ghost& ghost);

}  // namespace starsieve::survey
