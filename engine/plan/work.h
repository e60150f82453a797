// Estimates of what a search costs, for progress and for a project's scheduler.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "engine/base/search_state.h"
#include "engine/plan/plan.h"

namespace starsieve {

// Floating-point operations of a plain search, with no screen: that for tones, if the header asks
// for it, and the first `steps` steps.
double plain_operations(const SearchPlan& plan, std::size_t steps);

// Roughly what a step takes the CPU screen on one core, for sharing out work.
double modelled_seconds(const SearchPlan& plan, const Step& step);

// An upper estimate of the worker's memory on the host.
std::uint64_t memory_bytes(const SearchPlan& plan, std::size_t threads);

// Turns the state of a search into a share of the running time.
class ProgressScale {
 public:
  explicit ProgressScale(const SearchPlan& plan);
  double fraction_done(const SearchState& state) const;

 private:
  double tone_rates_ = 0;
  std::vector<float> cost_before_;  // each step; the tone finder comes before the first
};

}  // namespace starsieve
