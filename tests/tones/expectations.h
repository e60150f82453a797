// What the tests of scenes ask of a tone that was found.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "tests/tones/scene.h"

namespace starsieve::tone_tests {

inline void expect_within_errors(const Scene& scene, const Signal& found, const Planted& tone) {
  constexpr double kDeviations = 4;
  EXPECT_LT(std::abs(scene.miss(found, tone)), kDeviations * found.freq_error);
  EXPECT_NEAR(found.chirp_rate, tone.drift, kDeviations * found.drift_error);
  EXPECT_NEAR(found.snr, tone.snr, kDeviations * found.snr_error);
}

// Each has one row, and nothing else has any.
inline void expect_just(const Scene& scene, const std::vector<Planted>& planted) {
  const std::vector<Signal> found = scene.tones();
  EXPECT_EQ(found.size(), planted.size());
  for (const Planted& tone : planted) {
    SCOPED_TRACE(testing::Message() << "snr " << tone.snr << " at " << tone.freq << " Hz");
    const auto row = std::ranges::find_if(
        found, [&](const Signal& signal) { return scene.is_on(signal, tone, 2); });
    ASSERT_NE(row, found.end());
    expect_within_errors(scene, *row, tone);
  }
}

inline void plant_and_expect(Scene& scene, const std::vector<Planted>& planted) {
  for (const Planted& tone : planted) scene.add(tone);
  expect_just(scene, planted);
}

}  // namespace starsieve::tone_tests
