// Decides which pieces are one tone.
#pragma once

#include <vector>

#include "engine/judge/tones/piece.h"

namespace starsieve::tones {

// The pieces of each tone, with the strongest first. Their frequencies are all of one alias.
std::vector<std::vector<Piece>> join_pieces(const Plane& plane, std::vector<Piece> pieces);

}  // namespace starsieve::tones
