// Finds the tones that show without dechirping, and takes them out, loudest first. Left in, each
// would lift every track that crosses it.
#pragma once

#include <vector>

#include "engine/base/run_control.h"
#include "engine/judge/tones/piece.h"

namespace starsieve::tones {

struct LoudTones {
  std::vector<Piece> pieces;
  bool crowded = false;  // the limit was reached with more to come
};

LoudTones take_out_loud_tones(Plane& plane, const TonePlan& plan, const RunControl& control);

}  // namespace starsieve::tones
