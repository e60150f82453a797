// The part of a production schedule that a scene searches, and its hardest steps.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/base/search_state.h"
#include "engine/plan/plan.h"
#include "engine/synth/noise.h"
#include "tests/sensitivity/scene.h"

namespace starsieve::sensitivity {

// After rate 0 the steps take turns in sign, so those of one sign are two apart.
struct Stretch {
  explicit Stretch(const Scene& scene);

  // As late in a real search, when the bars are highest and the screens drop most.
  SearchState starting_state(const Scene& scene) const;
  // A step for each injection of the round.
  std::vector<std::uint32_t> hard_steps(const Scene& scene, int round, synth::Random& random) const;

  const SearchPlan plan;  // its schedule ends where the stretch does
  const std::uint32_t first_step;
  const std::uint32_t round_steps;
};

}  // namespace starsieve::sensitivity
