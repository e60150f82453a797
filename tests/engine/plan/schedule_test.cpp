#include "engine/plan/schedule.h"

#include <gtest/gtest.h>

#include <cmath>
#include <map>

#include "tests/engine/small_header.h"

namespace starsieve {
namespace {

Schedule schedule_of(const WorkunitHeader& header) {
  return make_schedule(header, Quantities(header));
}

// One length whose spectra last a second and hold no series, so its spacing is chirp_resolution.
WorkunitHeader spaced_by(double spacing, double limit) {
  WorkunitHeader header = small_header(synth::Motion::drifting, 4096, 1024);
  header.sample_rate = 1024;
  header.analysis.chirp_resolution = spacing;
  header.analysis.chirps = {{limit, 1024}};
  return header;
}

TEST(Schedule, HasTheStepsOfADriftingProductionHeader) {
  const WorkunitHeader header = synth::make_header(synth::Motion::drifting);
  const Schedule schedule = schedule_of(header);
  std::map<int, std::array<int, 3>> counts;  // all steps, those that fit, those that fold
  for (const Step& step : schedule.steps) {
    std::array<int, 3>& count = counts[step.length];
    count = {count[0] + 1, count[1] + step.fits_gaussians, count[2] + step.folds_pulses};
  }
  EXPECT_EQ(counts.size(), 15U);
  const double beam_seconds = 107.3741824 * 0.05 / header.true_angle_range;
  for (const auto& [length, count] : counts) {
    const double seconds = length / 9765.625;
    const bool fits = length <= 16384;
    const double spacing = 0.1665 / (seconds * (fits ? 2 * beam_seconds : seconds));
    const int rates = static_cast<int>((length <= 32768 ? 100 : 30) / spacing);
    // At 4096 a beam is 30 values, which can hold the 27.6 that a pulse needs. At 8192 it is 15.
    const std::array expected = {2 * rates + 1, fits ? 2 * rates + 1 : 0,
                                 length <= 4096 ? rates / 2 * 2 + 1 : 0};
    EXPECT_EQ(count, expected) << length;
  }
  EXPECT_DOUBLE_EQ(schedule.chirp_unit, 0.1665 / std::pow(131072 / 9765.625, 2));
}

TEST(Schedule, FoldsAtEveryRateAndFitsAtNoneWhenTracking) {
  WorkunitHeader header = small_header(synth::Motion::tracking, 4096, 16);
  header.true_angle_range = 0;
  add_rates(header, 16, 3);
  const Schedule schedule = schedule_of(header);
  EXPECT_DOUBLE_EQ(schedule.chirp_unit, 0.1665 / (0.05 / 0.0021 * 16 / header.sample_rate));
  EXPECT_EQ(schedule.steps.size(), 7U);
  for (const Step& step : schedule.steps) EXPECT_TRUE(step.folds_pulses && !step.fits_gaussians);
}

TEST(Schedule, GoesOutwardPositiveFirstThenByLengthWithNoStepTwice) {
  WorkunitHeader header = spaced_by(1, 4);
  header.analysis.analysis_fft_lengths = 512 | 1024 | 8192;  // the last is too long
  header.analysis.chirps = {{4, 512 | 1024 | 8192}, {1, 1024 | 256}};
  std::vector<std::pair<int, int>> steps;
  for (const Step& step : schedule_of(header).steps)
    steps.emplace_back(step.chirp_index, step.length);
  const std::vector<std::pair<int, int>> expected = {{0, 512},  {0, 1024},  {1, 1024}, {-1, 1024},
                                                     {2, 1024}, {-2, 1024}, {3, 1024}, {-3, 1024},
                                                     {4, 512},  {4, 1024},  {-4, 512}, {-4, 1024}};
  EXPECT_EQ(steps, expected);
}

TEST(Schedule, AddsUpItsRates) {
  // Adding 0.01 six times gives just over 0.06. Multiplying would not.
  EXPECT_EQ(schedule_of(spaced_by(0.01, 0.06)).steps.size(), 11U);
}

TEST(Schedule, RefusesTooManyStepsBeforeMakingThem) {
  EXPECT_THROW(schedule_of(spaced_by(1, 1e7)), InputError);
  EXPECT_THROW(schedule_of(spaced_by(1e-9, 1e9)), InputError);
  EXPECT_THROW(schedule_of(spaced_by(0, 1)), InputError);
}

}  // namespace
}  // namespace starsieve
