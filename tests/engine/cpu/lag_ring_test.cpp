#include "engine/cpu/lag_ring.h"

#include <gtest/gtest.h>

#include <algorithm>

namespace starsieve::cpu {
namespace {

// Each batch is taken by another thread, whose memory other climbs then use.
TEST(LagRing, KeepsTheRungsThatAreNeededThroughBatchesOfAnyLength) {
  constexpr int kLength = 16;
  LagRing ring(kLength);
  std::array<Buffer<std::int16_t>, 2> spares;
  const auto expect_kept = [&](int first, int end) {
    for (int rung = first; rung < end; ++rung) {
      EXPECT_TRUE(ring.at(rung).usable);
      const std::int16_t* planes = ring.at(rung).planes;
      EXPECT_EQ(std::count(planes, planes + 2 * kLength, rung), 2 * kLength) << rung;
    }
  };
  int end = -3;
  int oldest = end;
  int batch = 0;
  for (const int count : {8, 0, 1, 7, 9, 16, 3, 21, 5, 8, 13}) {
    Buffer<std::int16_t>& spare = spares[++batch % 2];
    if (count == 21) oldest = end += 11;  // as after a restart
    for (int i = 0; i < count; ++i, ++end) {
      RungLags& lags = ring.add(end, spare);
      EXPECT_FALSE(lags.usable);
      std::fill_n(lags.planes, 2 * kLength, end);
      lags.usable = true;
      expect_kept(std::max(oldest, end + 1 - (kRateTaps + kMostGaps - 1)), end + 1);
    }
    ring.give_back(end);
    std::ranges::fill(spare, -1000);
    oldest = end - kRateTaps;
    expect_kept(oldest, end);
  }
}

}  // namespace
}  // namespace starsieve::cpu
