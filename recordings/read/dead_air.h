// A receiver that has stopped gives one value over and over, and in an unsigned type that is not 0.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <span>

#include "engine/base/workunit_header.h"

namespace starsieve {

inline constexpr std::size_t kDeadAirCell = 1024;  // samples

// Sets each cell that holds one value only to 0. `position` is that of the first sample in its run,
// so that the cells do not depend on where the reading began.
inline void silence_dead_air(std::span<Sample> samples, std::uint64_t position) {
  constexpr std::size_t kFewestToTell = 16;
  bool last_was_dead = false;
  for (std::size_t size = kDeadAirCell - position % kDeadAirCell; !samples.empty();
       size = kDeadAirCell) {
    const std::span<Sample> cell = samples.first(std::min(size, samples.size()));
    last_was_dead = (last_was_dead || cell.size() >= kFewestToTell) &&
                    std::adjacent_find(cell.begin(), cell.end(), std::not_equal_to()) == cell.end();
    if (last_was_dead) std::fill(cell.begin(), cell.end(), 0);
    samples = samples.subspan(cell.size());
  }
}

}  // namespace starsieve
