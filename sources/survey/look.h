// A second look at the samples, along a track that is known: to draw it, and to see whether it is
// there after all. One known track is few chances for noise, so this sees fainter than the search.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "sources/survey/detection.h"

namespace starsieve::survey {

// Frequency rises along a row, and time from one row to the next.
struct Waterfall {
  static constexpr double kLevelsPerDecibel = 3;
  static constexpr double kLowestDecibels = -10;  // level 0, relative to the noise
  static double power_of(std::uint8_t level) {
    return std::pow(10, (level / kLevelsPerDecibel + kLowestDecibels) / 10);
  }

  int columns = 0;
  int rows = 0;
  double bin = 0;     // Hz
  double centre = 0;  // Hz, of column columns / 2 half way down
  double first = 0;   // s
  double last = 0;
  std::vector<std::uint8_t> levels;
};

struct Look {
  Detection anchor;  // the source's detection that is nearest in time
  std::int64_t scan = 0;
  double time = 0;        // the stretch that holds this is looked at
  double finest_bin = 0;  // Hz, for the waterfalls; 0 if none are wanted
  bool wants_test = false;

  bool done = false;
  std::optional<bool> seen{};  // nothing, unless it was tested
  double snr = 0;              // if it was seen
  Waterfall upright{};         // with the drift taken out
  Waterfall recorded{};
};

}  // namespace starsieve::survey
