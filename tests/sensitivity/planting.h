// Puts a scene's signals into its noise.
#pragma once

#include <vector>

#include "engine/screen/screen.h"
#include "tests/sensitivity/stretch.h"

namespace starsieve::sensitivity {

struct Planting {
  std::vector<Sample> samples;
  std::vector<RowId> injected;  // the row of each signal; sorted, and all different
  std::vector<RowId> watched;   // those, and the rows around them; likewise
};

Planting plant(const Scene& scene, const Stretch& stretch);

}  // namespace starsieve::sensitivity
