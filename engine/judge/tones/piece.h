// What is found and taken out in one go: a whole tone, or a stretch of one that bends or wanders.
#pragma once

#include <vector>

#include "engine/judge/tones/plane.h"

namespace starsieve::tones {

// Energies are snr × seconds, added over the polarisations: what a tone adds to its track's sum.
struct Piece {
  struct Point {
    double time = 0;
    double freq = 0;
    double energy = 0;
    double spread = 0;  // Hz², of the power about `freq`
  };

  Line line;  // of the middle of what was taken out
  Interval on;
  double half_width = 0;  // Hz, of what was taken out

  std::vector<Point> points;
  double energy = 0;
  double hidden = 0;           // more energy, that went with the tones which it crosses
  double hidden_variance = 0;  // that comes of measuring in only the spectra between them
  double noise = 0;            // the variance that noise alone gives the energy
  double freq_variance = 0;    // Hz², that noise gives the mean frequency
  double weight = 0;           // one over the noise that the energy is measured against
  double power = 0;            // in a cell of the plane, if the first pass found it
  double track_sum = 0;        // if the full search found it
  bool clean = false;          // it keeps to its line
  bool steady = false;         // it is loud, and nearly always on its line
  bool blob = false;           // it was too brief or too fast to be followed
};

}  // namespace starsieve::tones
