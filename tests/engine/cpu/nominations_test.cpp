#include "engine/cpu/nominations.h"

#include <gtest/gtest.h>

#include "tests/engine/small_header.h"

namespace starsieve::cpu {
namespace {

TEST(Nominations, RaiseTheBarToWhatIsSureAndDropWhatItBeats) {
  const SearchPlan plan(small_header(synth::Motion::drifting, 1024, 64));
  Nominations nominations(plan);
  nominations.start({.spike = 10});
  nominations.offer({0, 0, Kind::spike}, {9, 9.9F});
  nominations.offer({0, 1, Kind::spike}, {11, 12});
  nominations.offer({0, 2, Kind::spike}, {12.5F, 13.5F});
  nominations.offer({0, 3, Kind::spike}, {13, 14});
  EXPECT_EQ(nominations.bar(Kind::spike), 13);
  const std::vector<Candidate> kept = nominations.finish();
  ASSERT_EQ(kept.size(), 2U);
  EXPECT_EQ(kept[0].id.row, 2U);
  EXPECT_FALSE(kept[1].may_report);
}

TEST(Nominations, NeverRaiseTheBarPastTheThreshold) {
  const SearchPlan plan(small_header(synth::Motion::drifting, 1024, 64));
  Nominations nominations(plan);
  nominations.start({});
  nominations.offer({0, 1, Kind::pulse}, {5, 6});
  nominations.offer({0, 2, Kind::pulse}, {0.9F, 1});
  EXPECT_EQ(nominations.bar(Kind::pulse), 1);
  const std::vector<Candidate> kept = nominations.finish();
  ASSERT_EQ(kept.size(), 2U);
  EXPECT_TRUE(kept[0].may_report && kept[1].may_report);
}

}  // namespace
}  // namespace starsieve::cpu
