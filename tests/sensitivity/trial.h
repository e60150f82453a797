// Searches a scene with a screen, and compares that with what the judge finds in the watched rows.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "engine/screen/screen.h"
#include "tests/sensitivity/scene.h"

namespace starsieve::sensitivity {

// A reported signal is close to its threshold up to this many times it.
inline constexpr double kClose = 1.04;

struct Outcome {
  std::size_t planted = 0;
  std::size_t reported = 0;   // of those, by the judge, in their own row
  std::size_t close = 0;      // of those, with nothing in the row that is not close
  std::size_t signals = 0;    // that the judge reports in all the watched rows
  std::set<long> fold_terms;  // of the pulses among them, which tells the family and the depth
  // How often the search had a new best, and the judge finds the same one in the watched rows.
  std::size_t bests = 0;
  std::vector<std::string> misses;

  std::uint64_t steps = 0;      // that the screen went through
  std::uint64_t rows = 0;       // in those
  std::uint64_t nominated = 0;  // of those
  std::vector<StageTime> stages;
};

Outcome run_trial(const Scene& scene);

}  // namespace starsieve::sensitivity
