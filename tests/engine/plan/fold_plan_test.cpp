#include "engine/plan/fold_plan.h"

#include <gtest/gtest.h>

#include <cmath>

#include "engine/base/gamma.h"

namespace starsieve {
namespace {

TEST(PulseLevel, IsWithinATenThousandthOfItsTarget) {
  for (const int terms : {3, 5, 48, 10240}) {
    for (const int phases : {1, 7, 13000}) {
      for (const double threshold : {1.0, 20.07, 1e4}) {
        const double target = -threshold - std::log(phases);
        EXPECT_NEAR(log_gamma_q(terms, pulse_level(terms, phases, threshold)), target,
                    -1e-4 * target);
      }
    }
  }
}

TEST(PulseLevel, IsNewtonsIterateAndNotTheRoot) {
  const auto log_q = [](double x) { return std::log(1 + x + x * x / 2) - x; };  // of 3 terms
  const double target = -20 - std::log(10);
  const auto improved = [&](double x) {
    return x + (log_q(x) - target) * (1 + x + x * x / 2) / (x * x / 2);
  };
  double x = improved(3.75 - target * std::sqrt(3));
  while (std::abs(log_q(x) - target) >= -1e-4 * target) x = improved(x);
  EXPECT_NEAR(pulse_level(3, 10, 20), x, 1e-11);
  EXPECT_GT(std::abs(improved(x) - x), 1e-9);
}

TEST(FoldPlan, GainsADepthWithEachDoublingFrom32) {
  for (const auto& [length, depths] : {std::pair{3, 1}, {31, 1}, {32, 2}, {63, 2}, {64, 3}}) {
    EXPECT_EQ(FoldPlan(length, 20).depths, depths) << length;
  }
}

TEST(FoldPlan, StaysInsideTheSegmentWithTheLevelOfEachFold) {
  for (const int length : {3, 4, 5, 6, 7, 31, 32, 33, 64, 65, 127, 479}) {
    const FoldPlan plan(length, 20);
    for (const FoldFamily& family : plan.families) {
      for (int p = family.top; p > family.bottom; --p) {
        const int phases = family.phases(p);
        ASSERT_LE(family.offset(p, family.copies - 1) + phases, length);
        for (int depth = 0; depth < plan.depths; ++depth) {
          ASSERT_GT(phases >> depth, 0);
          ASSERT_EQ(plan.levels(family, p)[depth],
                    pulse_level(family.copies << depth, phases >> depth, 20));
        }
      }
    }
  }
}

}  // namespace
}  // namespace starsieve
