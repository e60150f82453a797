// How much work goes into a launch, a pass and a batch. It comes from a model of the card's speed,
// not from a clock, so that a run makes the same calls every time.
#pragma once

#include <cstddef>

#include "cuda/kernels/kernels.h"
#include "cuda/plan/card.h"
#include "engine/plan/plan.h"

namespace starsieve::gpu {

// Bounds the host's buffers where steps are tiny.
inline constexpr std::size_t kMostBatchSteps = 1 << 15;

class Sizing {
 public:
  Sizing(const SearchPlan& plan, const Card& card, double launch_ms);

  // The most steps that a pass should hold. At least 1, even where that does not fit.
  int pass_steps(std::size_t free_bytes) const;
  // Whether more memory would not make a pass larger.
  bool has_room(std::size_t free_bytes) const {
    return fitting_steps(free_bytes) >= wanted_pass_steps();
  }
  // `climbing_lengths` is the sum of those that take a ladder.
  std::size_t batch_end(std::size_t first_step, std::uint64_t climbing_lengths) const;

  // For `steps` like this one, with that many sources and spare jobs.
  bool sharing_pays(const Step& step, int steps, int sources, int spares) const;

  FoldTile fold_tile(const LengthPlan& shape) const;
  double fold_columns_per_launch(const LengthPlan& shape) const;
  double values_per_launch() const { return launch_seconds_ * bytes_per_second_ / sizeof(float); }

 private:
  int wanted_pass_steps() const;
  double fitting_steps(std::size_t free_bytes) const;
  double fold_seconds_per_column(const LengthPlan& shape) const;
  double seconds(const Step& step) const;

  const SearchPlan& plan_;
  int shared_bytes_;
  double launch_seconds_;
  double bytes_per_second_;
  double packed_additions_per_second_;
};

}  // namespace starsieve::gpu
