// How many rates of the tone finder go into a pass and a batch. As for the other finders, it comes
// from a model of the card, and not from a clock.
#pragma once

#include <cstddef>

#include "cuda/plan/card.h"
#include "engine/plan/tone_plan.h"

namespace starsieve::gpu {

class ToneSizing {
 public:
  ToneSizing(const TonePlan& plan, const Card& card, double launch_ms);

  // A power of two, so that cuFFT needs few plans. At least 1, even where that does not fit.
  int pass_rates(std::size_t free_bytes) const;
  // Whether passes as long as time allows would fit.
  bool has_room(std::size_t free_bytes) const;
  std::size_t batch_rates() const;

 private:
  const TonePlan plan_;
  const double launch_seconds_;
  const std::size_t rate_bytes_;
  const double rate_seconds_;
};

}  // namespace starsieve::gpu
