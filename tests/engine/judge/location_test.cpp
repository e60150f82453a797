#include "engine/judge/location.h"

#include <gtest/gtest.h>

#include "tests/engine/small_header.h"

namespace starsieve {
namespace {

// Bins of 1 Hz above 1000 Hz, chirp rates 1 Hz/s apart, and a recording made on day 0.
struct Location : testing::Test {
  Location() {
    header.sample_rate = 64;
    header.base = 1000;
    header.time_recorded_jd = 0;
    header.analysis.chirp_resolution = 1;
  }

  Signal at(int bin, int rate, double seconds, Kind kind = Kind::spike) const {
    return locate(SearchPlan(header), {rate, 64}, kind, bin, seconds);
  }

  std::pair<double, double> sky_on_day(double day) const {
    const Signal signal = at(1, 0, day * 86400);
    EXPECT_EQ(signal.time, day);
    return {signal.ra, signal.decl};
  }

  WorkunitHeader header = small_header(synth::Motion::drifting, 256, 64);
};

TEST_F(Location, TakesTheLastBinsForNegativeFrequencies) {
  EXPECT_EQ(at(31, 0, 0).freq, 1031);
  EXPECT_EQ(at(32, 0, 0).freq, 968);
  header.ifft_len = 8;
  EXPECT_EQ(at(59, 0, 0).freq, 1059);
  EXPECT_EQ(at(60, 0, 0).freq, 996);
  EXPECT_EQ(at(0, 0, 0, Kind::autocorr).freq, header.center);
}

TEST_F(Location, WrapsADriftIntoTheBand) {
  EXPECT_EQ(at(10, 2, 3).chirp_rate, 2);
  EXPECT_EQ(at(10, 2, 3).detection_freq, 1016);
  EXPECT_EQ(at(10, 2, 11).detection_freq, 1032);
  EXPECT_EQ(at(10, 50, 3).detection_freq, 1160 - 2 * 64);
  EXPECT_EQ(at(10, -60, 3).detection_freq, 830 + 3 * 64);
}

TEST_F(Location, FollowsThePointingAndGoesOnPastItsEnds) {
  header.coords = {{1, 2, 10}, {2, 4, 20}, {3, 5, 0}};
  EXPECT_EQ(sky_on_day(1.5), std::pair(3.0, 15.0));
  EXPECT_EQ(sky_on_day(2.5), std::pair(4.5, 10.0));
  EXPECT_EQ(sky_on_day(0.5), std::pair(1.0, 5.0));
  EXPECT_EQ(sky_on_day(4), std::pair(6.0, -20.0));
}

TEST_F(Location, TakesTheShortWayRoundTheSky) {
  header.coords = {{0, 23, 0}, {1, 1, 0}, {2, 23, 0}};
  EXPECT_EQ(sky_on_day(0.75).first, 0.5);
  EXPECT_EQ(sky_on_day(1.75).first, 23.5);
}

TEST_F(Location, CopesWithRepeatedOrMissingPointings) {
  header.coords = {{1, 2, 10}, {1, 3, 30}};
  EXPECT_EQ(sky_on_day(2), std::pair(2.0, 10.0));
  header.coords.resize(1);
  EXPECT_EQ(sky_on_day(2), std::pair(2.0, 10.0));
  header.coords.clear();
  EXPECT_EQ(sky_on_day(2), std::pair(header.start_ra, header.start_dec));
}

}  // namespace
}  // namespace starsieve
