// The CUDA tone screen, against sums made straight from their definition.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "cuda/card_tone_screen.h"
#include "cuda/kernels/tone_kernels.h"
#include "tests/cuda/kernels_fixture.h"
#include "tests/tones/defined_sums.h"

namespace starsieve::gpu {
namespace {

using tone_tests::defined_highest;
using tone_tests::defined_waterfall;
using tone_tests::tone_input;

class ToneKernels : public Kernels {
 protected:
  std::unique_ptr<ToneScreen> tone_screen_for(const ToneInput& input) {
    return make_card_tone_screen(input, control, options,
                                 std::make_shared<Workspace>(std::make_shared<OpenCard>(card)));
  }

  // With a bar of 0 every cell comes back, in order. Each `stride`th is checked.
  void expect_defined_sums(const ToneInput& input, std::size_t stride) {
    const TonePlan& plan = input.plan;
    const auto candidates = tone_screen_for(input)->nominate({0, plan.rate_count(), 0, {}});
    ASSERT_EQ(candidates.size(), plan.rate_count() * plan.cells);
    for (std::size_t place = 0; place < plan.rate_count(); ++place) {
      const int rate = TonePlan::rate_at(place);
      const std::vector<double> waterfall = defined_waterfall(input, rate);
      for (std::size_t cell = place % stride; std::cmp_less(cell, plan.cells); cell += stride) {
        const ToneCandidate& found = candidates[place * plan.cells + cell];
        const double defined = defined_highest(plan, waterfall, rate, static_cast<int>(found.cell));
        ASSERT_EQ(found.place, place);
        EXPECT_NEAR(found.estimate, defined, 1e-4 * defined)
            << "rate " << rate << ", cell " << cell;
        EXPECT_GE(found.ceiling, defined) << "rate " << rate << ", cell " << cell;
      }
    }
  }
};

TEST_F(ToneKernels, FormTheDefinedSumsOfAnyNumberOfSpectra) {
  for (const int spectra : {1, 2, 5, 16, 24, 64, 130}) {
    SCOPED_TRACE(spectra);
    expect_defined_sums(tone_input(spectra, 1, spectra < 64 ? 1 : 0, 0.3F), spectra < 24 ? 1 : 3);
  }
}

TEST_F(ToneKernels, AddTwoPolarisationsOverSeveralPasses) {
  expect_defined_sums(tone_input(3, 2, kMostPassRates / 2 + 1, 0.3F), 1);
}

TEST_F(ToneKernels, KeepEveryCellThatJustReachesTheBarBesideALoudTone) {
  const ToneInput input = tone_input(4, 1, 0, 30);
  const std::vector<double> waterfall = defined_waterfall(input, 0);
  const auto screen = tone_screen_for(input);
  for (int cell = 0; cell < input.plan.cells; ++cell) {
    const double defined = defined_highest(input.plan, waterfall, 0, cell);
    const auto found =
        screen->nominate({0, 1, std::nextafter(static_cast<float>(defined), 0.0F), {}});
    const auto is_it = [&](const ToneCandidate& one) { return std::cmp_equal(one.cell, cell); };
    EXPECT_TRUE(std::ranges::any_of(found, is_it)) << cell;
  }
}

TEST_F(ToneKernels, NominateOnlyTheProbesOfNoise) {
  const ToneInput input = tone_input(8, 1, 1, 0);
  const auto bar = static_cast<float>(input.plan.threshold_for(1e-3));
  const auto found = tone_screen_for(input)->nominate({0, 3, bar, {7}});
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(found[0].place, 2U);
  EXPECT_EQ(found[0].cell, 7U);
  const double defined = defined_highest(input.plan, defined_waterfall(input, -1), -1, 7);
  EXPECT_NEAR(found[0].estimate, defined, 1e-4 * defined);
}

}  // namespace
}  // namespace starsieve::gpu
