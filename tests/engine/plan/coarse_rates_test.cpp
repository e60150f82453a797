#include "engine/plan/shortcuts/coarse_rates.h"

#include <gtest/gtest.h>

#include <numbers>

#include "engine/plan/shortcuts/shift_taps.h"
#include "tests/engine/small_header.h"

namespace starsieve {
namespace {

SearchPlan plan_with_two_lengths() {
  WorkunitHeader header = small_header(synth::Motion::drifting, 1 << 15, 256 | 4096);
  add_rates(header, 256, 700);
  add_rates(header, 4096, 100);
  return SearchPlan(header);
}

TEST(CoarseRates, PutEachChirpedStepInOneGroupWithinReachOfTheTaps) {
  const SearchPlan plan = plan_with_two_lengths();
  for (const std::size_t most : {1, 50, 10000}) {
    std::vector<int> seen(plan.schedule.steps.size());
    for (const RateRun& run : make_rate_runs(plan)) {
      for (const RateGroup& group :
           make_rate_groups(plan, run.steps, most, kWaterfallTaps.most_bend)) {
        EXPECT_LE(group.steps.size(), most);
        for (const std::uint32_t step : group.steps) {
          ++seen[step];
          const std::uint64_t own = plan.chirp_turns_fixed(plan.schedule.steps[step]);
          ASSERT_LE(std::abs(bend_of(own - group.quadratic, run.length)), kWaterfallTaps.most_bend);
        }
      }
    }
    for (std::size_t step = 0; step < seen.size(); ++step) {
      ASSERT_EQ(seen[step], plan.schedule.steps[step].chirp_index == 0 ? 0 : 1);
    }
  }
}

TEST(CoarseRates, OfALadderAreABendOfPiApart) {
  const SearchPlan plan = plan_with_two_lengths();
  for (const RateRun& run : make_rate_runs(plan)) {
    const RateLadder ladder(plan, run);
    ASSERT_FALSE(ladder.between(1, 2).empty() && run.length == 4096);
    for (const std::uint32_t step : ladder.between(1, 2)) {
      const std::uint64_t own = plan.chirp_turns_fixed(plan.schedule.steps[step]);
      const double rungs =
          run.sign * bend_of(own - ladder.quadratic_of(1), run.length) / std::numbers::pi;
      EXPECT_NEAR(rungs, ladder.height_of(step) - 1, 1e-9);
      EXPECT_NEAR(rungs, 0.5, 0.5);
    }
  }
}

}  // namespace
}  // namespace starsieve
