#include "engine/plan/segments.h"

#include <gtest/gtest.h>

#include "tests/engine/small_header.h"

namespace starsieve {
namespace {

// The length of the segments of 100 values, then their starts.
std::vector<int> length_and_starts(double beams, double overlap, double pulse_beams = 1) {
  WorkunitHeader header = small_header(synth::Motion::drifting, 1600, 16);
  header.true_angle_range = beams * header.beam_width;
  header.analysis.pot_overlap_factor = overlap;
  header.analysis.pulse_beams = pulse_beams;
  const Segments segments = make_segments(header, Quantities(header), 100);
  std::vector<int> found = {segments.length};
  for (int index = 0; index < segments.count; ++index) found.push_back(segments.start(index));
  return found;
}

TEST(Segments, AreABeamLongAndEndWithTheSeries) {
  EXPECT_EQ(length_and_starts(2.5, 0.5), (std::vector{40, 0, 20, 40, 60}));
  EXPECT_EQ(length_and_starts(3, 0.25), (std::vector{33, 0, 25, 50, 67}));
}

TEST(Segments, OverlapByAShareOfABeamNotOfTheirLength) {
  EXPECT_EQ(length_and_starts(5, 0.5, 2), (std::vector{40, 0, 30, 60}));
}

TEST(Segments, AreTheWholeSeriesWithinOneBeam) {
  EXPECT_EQ(length_and_starts(0, 0.5), (std::vector{100, 0}));
  EXPECT_EQ(length_and_starts(0.9, 0.5), (std::vector{100, 0}));
}

TEST(Segments, AlwaysAdvance) {
  EXPECT_EQ(length_and_starts(100.0 / 97, 1), (std::vector{97, 0, 1, 2, 3}));
}

}  // namespace
}  // namespace starsieve
