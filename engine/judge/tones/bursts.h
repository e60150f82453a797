// Blanks what is loud and is no lasting tone: broadband bursts, and blobs of loud cells.
#pragma once

#include <vector>

#include "engine/judge/tones/piece.h"

namespace starsieve::tones {

struct Bursts {
  // The narrow ones, which are brief or fast tones, or what a tone left as it came on or went off.
  std::vector<Piece> pieces;
  std::vector<bool> blanked;  // [row][bin] of the plane
};

Bursts blank_bursts(Plane& plane);

}  // namespace starsieve::tones
