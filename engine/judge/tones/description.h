// Turns what was measured into the signals of a result.
#pragma once

#include <span>

#include "engine/base/signal.h"
#include "engine/judge/tones/piece.h"

namespace starsieve::tones {

struct Describer {
  // A tone or a blank with its place alone: on the alias of `line` that is in the band half way.
  Signal placed(Kind kind, Line line, Interval during) const;

  // The strongest piece comes first.
  Signal tone(std::span<const Piece> pieces) const;

  // Whether a signal comes within `spare` Hz of the workunit's own band, at that time.
  bool is_own(const Signal& signal, double time, double spare) const;

  const WorkunitHeader& header;
  const TonePlan& plan;
  const Plane& plane;
};

}  // namespace starsieve::tones
