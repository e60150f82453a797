#include "engine/judge/tally.h"

#include <gtest/gtest.h>

#include "tests/engine/small_header.h"

namespace starsieve {
namespace {

struct Tally : testing::Test {
  struct Found {
    Kind kind;
    float score;
    bool reported;
  };

  // Each is found at a step of its own, which its peak_power names. Returns those reported.
  std::vector<double> take(const std::vector<Found>& found) {
    JudgedBatch verdict;
    auto step = static_cast<std::uint32_t>(state.next_step);
    for (const auto& [kind, score, reported] : found) {
      Signal signal;
      signal.kind = kind;
      signal.peak_power = step;
      verdict.detections.push_back({signal, score, reported, step++, 0});
    }
    std::vector<double> steps;
    for (const Signal& signal :
         tally(SearchPlan(header), {state.next_step, step, {}, {}}, verdict, state)) {
      steps.push_back(signal.peak_power);
    }
    return steps;
  }

  double step_of_best(Kind kind) const {
    const auto& best = state.best[kind];
    return best ? best->signal.peak_power : -1;
  }
  Bars bars() const { return bars_of(SearchPlan(header), state); }

  WorkunitHeader header = small_header(synth::Motion::drifting, 4096, 16);
  SearchState state;
};

TEST_F(Tally, ReplacesABestOnlyWithAHigherScore) {
  take({{Kind::spike, 5, false}, {Kind::spike, 7, false}, {Kind::spike, 7, false}});
  take({{Kind::spike, 7, false}, {Kind::autocorr, 9, false}});
  EXPECT_EQ(step_of_best(Kind::spike), 1);
  EXPECT_EQ(step_of_best(Kind::autocorr), 4);
  EXPECT_EQ(state.next_step, 5U);
}

TEST_F(Tally, HasLowestScoresForPulsesAndGaussians) {
  take({{Kind::pulse, 0.5F, false}, {Kind::gaussian, -12, false}});
  EXPECT_EQ(state.best, SearchState().best);
  take({{Kind::pulse, 0.51F, false}, {Kind::gaussian, -11.9F, false}});
  EXPECT_EQ(step_of_best(Kind::pulse), 2);
  EXPECT_EQ(step_of_best(Kind::gaussian), 3);
}

TEST_F(Tally, LetsOnlyReportedGaussiansCompeteOnceOneIs) {
  take({{Kind::gaussian, 5, false}, {Kind::gaussian, 1, true}, {Kind::gaussian, 9, false}});
  EXPECT_EQ(step_of_best(Kind::gaussian), 0);
  take({{Kind::gaussian, 6, true}});
  EXPECT_EQ(step_of_best(Kind::gaussian), 3);
}

TEST_F(Tally, OverflowsWithExactlyTheFirstSignalsAndNoBests) {
  header.analysis.max_signals = 3;
  EXPECT_EQ(take({{Kind::spike, 30, true}, {Kind::spike, 9, false}}), std::vector{0.0});
  EXPECT_FALSE(state.overflowed);
  EXPECT_EQ(take({{Kind::pulse, 2, true}, {Kind::triplet, 9, true}, {Kind::spike, 40, true}}),
            (std::vector{2.0, 3.0}));
  EXPECT_TRUE(state.overflowed);
  EXPECT_EQ(state.next_step, 4U);
  EXPECT_EQ(state.best, SearchState().best);
}

TEST_F(Tally, RaisesTheBarsToTheBestsButNotPastTheThresholds) {
  take({{Kind::spike, 20, false}, {Kind::pulse, 0.8F, false}, {Kind::gaussian, -3, false}});
  EXPECT_EQ(bars().spike, 20);
  EXPECT_EQ(bars().pulse, 0.8F);
  EXPECT_EQ(bars().gaussian, -3);
  take({{Kind::spike, 50, true}, {Kind::pulse, 2, false}, {Kind::gaussian, 1, true}});
  EXPECT_EQ(bars().spike, 24);
  EXPECT_EQ(bars().pulse, 1);
  EXPECT_EQ(bars().gaussian, std::numeric_limits<float>::infinity());
}

}  // namespace
}  // namespace starsieve
