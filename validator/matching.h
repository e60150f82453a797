// Pairs the signals of two results one to one, as many as can be: a maximum bipartite matching.
// Taking each signal's nearest is not enough, since tolerances overlap.
#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "validator/rules.h"
#include "validator/signal_index.h"

namespace starsieve {

inline constexpr std::uint32_t kNoMate = std::numeric_limits<std::uint32_t>::max();

// One result's signals of one group.
struct MatchSide {
  MatchSide(std::span<const Point> signals, Kind kind, Rules rules)
      : points(signals), index(signals, kind, rules), mates(signals.size(), kNoMate) {}

  std::span<const Point> points;
  SignalIndex index;
  std::vector<std::uint32_t> mates;  // a match on the other side
};

// Sets the mates of both sides, each signal being the mate of its mate.
void match_one_to_one(MatchSide& a, MatchSide& b, Kind kind);

// The server's way: any match will do, however many others it serves.
void match_freely(MatchSide& side, const MatchSide& other);

}  // namespace starsieve
