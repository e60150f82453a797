// Decides which steps of a batch climb a ladder of coarse rates, and lays out that work.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "cuda/kernels/ladder_kernels.h"
#include "cuda/plan/recheck.h"
#include "engine/plan/search_input.h"
#include "engine/plan/shortcuts/coarse_rates.h"
#include "engine/plan/shortcuts/shift_taps.h"

namespace starsieve::gpu {

// Some spectra of some jobs, and all the rungs that they need.
struct ClimbPlan {
  PassPlan pass;
  Rungs rungs;
};

// Its jobs are the first of their batch. Empty if nothing climbs.
struct LadderPlan {
  std::vector<LadderStep> steps;  // for each job up to the probe's
  std::vector<ClimbPlan> climbs;
  std::optional<ClimbPlan> probe;  // its pass is first done plainly
};

class LadderPlanner {
 public:
  // A pass has room for `most_steps` steps.
  LadderPlanner(const SearchInput& input, int most_steps);

  // The sum of those that may climb.
  std::uint64_t lengths() const { return lengths_; }
  // If there are any.
  const ShiftTaps& spike_taps() const { return *spike_taps_; }
  const RateTaps& rate_taps() const { return rate_taps_; }
  int most_rows(int length) const;
  // Of any spectrum of a length that may climb, over that spectrum's mean.
  float loudest_part(int length) const { return loudest_parts_.at(length); }

  // `rough` has no jobs yet.
  LadderPlan plan(const Batch& batch, RoughWork& rough) const;

 private:
  int fewest_spectra(const LengthPlan& shape) const;
  bool can_climb(const RateRun& run) const;
  bool pays(const RateLadder& ladder, std::span<const std::uint32_t> steps, const Bars& bars) const;
  void add_job(const RateLadder& ladder, std::uint32_t step, RoughWork& rough,
               LadderPlan& work) const;
  void add_climbs(const RateLadder& ladder, int first_job, LadderPlan& work) const;
  void add_probe(const RateLadder& ladder, const Batch& batch, RoughWork& rough,
                 LadderPlan& work) const;

  const SearchPlan& plan_;
  int most_steps_;
  std::vector<RateRun> runs_;  // those that may climb, shortest first
  std::uint64_t lengths_ = 0;
  std::map<int, float> loudest_parts_;
  std::optional<ShiftTaps> spike_taps_;
  RateTaps rate_taps_;
};

}  // namespace starsieve::gpu
