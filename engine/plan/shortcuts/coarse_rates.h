// Which chirp rates are transformed, when steps of one length share the work.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/plan/plan.h"

namespace starsieve {

// The steps of one length on one side of rate 0, going outward.
struct RateRun {
  int length = 0;
  int sign = 1;
  std::vector<std::uint32_t> steps;

  std::span<const std::uint32_t> within(std::size_t first_step, std::size_t end_step) const;
};

// Every step but those at rate 0 is in one.
std::vector<RateRun> make_rate_runs(const SearchPlan& plan);

// Steps whose waterfalls all come from one.
struct RateGroup {
  std::span<const std::uint32_t> steps;
  std::uint64_t quadratic = 0;  // of the one that is transformed
};

// Cuts part of a run into groups that are as even as they can be. None has more than `most`
// steps, or one that is further than `most_bend` from its middle.
std::vector<RateGroup> make_rate_groups(const SearchPlan& plan,
                                        std::span<const std::uint32_t> steps, std::size_t most,
                                        double most_bend);

// A fixed ladder of rates for spikes and autocorrelations. Rung j is at j · 2/N² turns per sample
// squared, on the run's side of 0. From one rung to the next, the bend is π.
class RateLadder {
 public:
  RateLadder(const SearchPlan& plan, const RateRun& run) : plan_(plan), run_(run) {}

  const RateRun& run() const { return run_; }
  double height_of(std::uint32_t step) const;  // in rungs
  double steps_a_rung() const;
  std::span<const std::uint32_t> between(double lowest, double end) const;
  // Of some steps of the run, in order.
  std::size_t count_below(double height, std::span<const std::uint32_t> steps) const;

  std::uint64_t quadratic_of(std::int64_t rung) const;
  // How many bins the dechirping has moved the middle of spectrum t by, at that height.
  double shift_in_bins(double height, int t) const { return run_.sign * height * (4 * t + 2); }

 private:
  const SearchPlan& plan_;
  const RateRun& run_;
};

}  // namespace starsieve
