#include "engine/base/phasor.h"

#include <gtest/gtest.h>

namespace starsieve {
namespace {

TEST(Phasor, IsAsCloseAfterAMillionTurns) {
  for (int i = -1024; i <= 1024; ++i) {
    const long double angle = 2 * std::numbers::pi_v<long double> * i / 1024;
    for (const double whole : {0.0, 1e6, -1e6}) {
      const Phasor found = phasor(whole + i / 1024.0);
      ASSERT_LE(fabsl(found.re - cosl(angle)), 3e-16) << i;
      ASSERT_LE(fabsl(found.im - sinl(angle)), 3e-16) << i;
    }
  }
}

}  // namespace
}  // namespace starsieve
