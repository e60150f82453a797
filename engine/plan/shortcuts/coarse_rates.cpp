#include "engine/plan/shortcuts/coarse_rates.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "engine/base/rounding.h"

namespace starsieve {

std::span<const std::uint32_t> RateRun::within(std::size_t first_step, std::size_t end_step) const {
  return {std::lower_bound(steps.begin(), steps.end(), first_step),
          std::lower_bound(steps.begin(), steps.end(), end_step)};
}

std::vector<RateRun> make_rate_runs(const SearchPlan& plan) {
  std::vector<RateRun> runs(64);
  for (std::uint32_t index = 0; index < plan.schedule.steps.size(); ++index) {
    const Step& step = plan.schedule.steps[index];
    if (step.chirp_index == 0) continue;
    RateRun& run = runs[2 * __builtin_ctz(step.length) + (step.chirp_index < 0 ? 1 : 0)];
    run.length = step.length;
    run.sign = step.chirp_index < 0 ? -1 : 1;
    run.steps.push_back(index);
  }
  std::erase_if(runs, [](const RateRun& run) { return run.steps.empty(); });
  return runs;
}

std::vector<RateGroup> make_rate_groups(const SearchPlan& plan,
                                        std::span<const std::uint32_t> steps, std::size_t most,
                                        double most_bend) {
  const auto turns = [&](std::size_t i) { return plan.chirp_turns(plan.schedule.steps[steps[i]]); };
  std::vector<RateGroup> groups;
  while (!steps.empty()) {
    const double length = plan.schedule.steps[steps[0]].length;
    const double widest = 2 * most_bend / (std::numbers::pi / 2 * length * length);
    std::size_t count = 1;
    while (count < std::min(steps.size(), most) && std::abs(turns(count) - turns(0)) <= widest)
      ++count;
    const std::size_t groups_left = (steps.size() + count - 1) / count;
    count = (steps.size() + groups_left - 1) / groups_left;
    groups.push_back({steps.first(count), fixed_turns((turns(0) + turns(count - 1)) / 2)});
    steps = steps.subspan(count);
  }
  return groups;
}

double RateLadder::height_of(std::uint32_t step) const {
  return std::abs(plan_.chirp_turns(plan_.schedule.steps[step])) * run_.length * run_.length / 2;
}

double RateLadder::steps_a_rung() const {
  return static_cast<double>(run_.steps.size()) / height_of(run_.steps.back());
}

std::span<const std::uint32_t> RateLadder::between(double lowest, double end) const {
  const auto first = run_.steps.begin();
  return {first + static_cast<std::ptrdiff_t>(count_below(lowest, run_.steps)),
          first + static_cast<std::ptrdiff_t>(count_below(end, run_.steps))};
}

std::size_t RateLadder::count_below(double height, std::span<const std::uint32_t> steps) const {
  return std::partition_point(steps.begin(), steps.end(),
                              [&](std::uint32_t step) { return height_of(step) < height; }) -
         steps.begin();
}

std::uint64_t RateLadder::quadratic_of(std::int64_t rung) const {
  return static_cast<std::uint64_t>(rung * run_.sign) << (65 - 2 * __builtin_ctz(run_.length));
}

}  // namespace starsieve
