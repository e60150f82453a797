#include "engine/base/buffer.h"

#include <gtest/gtest.h>

#include <cstdint>

namespace starsieve {
namespace {

TEST(Buffer, GrowsOntoACacheLineOrAHugePageAndNeverShrinks) {
  Buffer<char> buffer;
  EXPECT_EQ(reinterpret_cast<std::uintptr_t>(with_room(buffer, 3)) % 64, 0U);
  const char* large = with_room(buffer, (1 << 20) + 1);
  EXPECT_EQ(reinterpret_cast<std::uintptr_t>(large) % (2 << 20), 0U);
  EXPECT_EQ(with_room(buffer, 3), large);
  EXPECT_EQ(buffer.size(), (1U << 20) + 1);
}

}  // namespace
}  // namespace starsieve
