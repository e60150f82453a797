// Estimates of what a search costs, for progress and for a project's scheduler.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "engine/plan/plan.h"

namespace starsieve {

// Floating-point operations of a plain search, with no screen, over the first `steps` steps.
double plain_operations(const SearchPlan& plan, std::size_t steps);

// Roughly what a step takes the CPU screen on one core, for sharing out work.
double modelled_seconds(const SearchPlan& plan, const Step& step);

// An upper estimate of the worker's memory on the host.
std::uint64_t memory_bytes(const SearchPlan& plan, std::size_t threads);

// Turns a position in the schedule into a share of the running time.
class ProgressScale {
 public:
  explicit ProgressScale(const SearchPlan& plan);
  double fraction_done(std::size_t next_step) const;

 private:
  std::vector<float> cost_before_;
};

}  // namespace starsieve
