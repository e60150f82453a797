#include "engine/plan/margins.h"

#include "engine/synth/noise.h"
#include "tests/engine/moments.h"

namespace starsieve {
namespace {

TEST(PowerError, CarriesAnErrorInAmplitudesToSixSigmasOfASum) {
  const PowerError error{0.01F, 0};
  synth::Random random(1);
  for (const auto& [terms, power] : {std::pair{1, 1.F}, {1, 24.F}, {5, 8.F}, {24, 1.F}}) {
    const float truth = power * static_cast<float>(terms);
    Moments errors;
    for (int trial = 0; trial < 40000; ++trial) {
      float measured = 0;
      for (int i = 0; i < terms; ++i) {
        measured += std::norm(std::sqrt(power) + error.amplitude * random.noise());
      }
      errors.add(measured - truth);
      if (error.most_true(measured, terms) < truth || error.least_true(measured, terms) > truth) {
        FAIL() << measured << " for " << truth;
      }
    }
    expect_six_sigmas(fmt::format("{} of {}", terms, power),
                      truth - error.least_measured(truth, terms), errors);
  }
}

TEST(PowerError, AllowsForEveryTermToBeRoundedTheSameWay) {
  const PowerError error{0, 0.5F};
  for (const int terms : {1, 12, 4096}) {
    for (const float power : {0.5F, 1.5F, 255.5F, 6000.5F}) {
      const auto sum_of = [&](float each) { return each * static_cast<float>(terms); };
      EXPECT_GE(error.most_true(sum_of(std::floor(power)), terms), sum_of(power));
      EXPECT_LE(error.least_true(sum_of(std::ceil(power)), terms), sum_of(power));
      EXPECT_LE(error.least_measured(sum_of(power), terms), sum_of(std::floor(power)));
    }
  }
}

TEST(PowerError, DrawsTheLineOfAPartUnderItsCurveAndCloseToIt) {
  constexpr float kUsual = 256;
  for (const PowerError error : {PowerError{0.012F, 0.5F}, {0.15F, 0}}) {
    for (const auto& [share, part, whole] : {std::tuple{0.02F, 1, 479}, {0.4F, 26, 128}}) {
      const Line line = error.least_part(share, part, whole, kUsual);
      for (int octave = -10; octave <= 7; ++octave) {
        const float sum = std::ldexp(kUsual * static_cast<float>(whole), octave);
        const float curve = error.least_measured(share * error.least_true(sum, whole), part);
        EXPECT_LE(line.slope * sum - line.offset, curve * (1 + 0x1p-22F)) << octave;
        if (octave != 0) continue;
        EXPECT_GE(line.slope * sum - line.offset, 0.999F * curve);
      }
    }
  }
}

TEST(PowerError, ClearsNothingWhenItSwampsThePart) {
  EXPECT_EQ((PowerError{10, 0}.least_part(0.02F, 1, 64, 256).slope), 0);
}

}  // namespace
}  // namespace starsieve
