// What a group is taken for, and why. docs/report.md has the rules as a table.
#pragma once

#include <optional>

#include "sources/grouping.h"
#include "sources/track.h"

namespace starsieve::sources {

// Sets the verdict and its reason, and takes away a drift that the members cannot show. The leader
// comes first among them. `stopped_at` is the highest rate in a result that overflowed.
void give_verdict(Group& group, Track::Members members, const Track& track,
                  std::optional<double> stopped_at);

void give_verdict(Group& group, const ToneGroup& tones);

}  // namespace starsieve::sources
