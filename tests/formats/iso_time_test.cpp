#include "formats/iso_time.h"

#include <gtest/gtest.h>

#include "engine/base/workunit_header.h"

namespace starsieve {
namespace {

constexpr double kFirstOfMarch = 1772323200;  // 2026

TEST(IsoTime, ReadsEachSpelling) {
  const std::pair<const char*, double> spellings[] = {
      {"2026-03-01", 0},
      {" 2026-03-01Z ", 0},
      {"2026-03-01T21:30", 77400},
      {"2026-03-01 21:30:05", 77405},
      {"2026-03-01t21:30:05.25z", 77405.25},
      {"2026-03-01T21:30:05.250000000000001Z", 77405.25},
      {"2026-03-01T22:30:00+01:00", 77400},
      {"2026-03-01T22:30:00+01", 77400},
      {"2026-03-01T16:00:00-0530", 77400},
      {"2026-03-01T00:00:00-00:30", 1800},
      {"2026-02-28T23:59:60Z", 0},
  };
  for (const auto& [text, seconds] : spellings) {
    EXPECT_EQ(read_time("time", text), kFirstOfMarch + seconds) << text;
  }
}

TEST(IsoTime, RefusesWhatIsNoMoment) {
  for (const char* text :
       {"", "noon", "26-03-01", "01-03-2026", "2026-02-30", "2026-03-01T", "2026-03-01T24:00",
        "2026-03-01T21:60", "2026-03-01T21:30:", "2026-03-01T21:30:61", "2026-03-01T21:30:1.2.3",
        "2026-03-01T21:30+25:00", "2026-03-01T21:30+", "2026-03-01T21:30Z now"}) {
    EXPECT_THROW(read_time("time", text), InputError) << text;
  }
}

TEST(IsoTime, IsWrittenToTheMillisecond) {
  EXPECT_EQ(format_time(kFirstOfMarch + 77405.2504), "2026-03-01T21:30:05.250Z");
  EXPECT_EQ(format_time(kFirstOfMarch - 0.0004), "2026-03-01T00:00:00.000Z");
  EXPECT_EQ(format_time(-1), "1969-12-31T23:59:59.000Z");
}

}  // namespace
}  // namespace starsieve
