#include "engine/cpu/simd_targets.h"

#include "engine/base/workunit_header.h"
#include "tests/engine/cpu/targets.h"

namespace starsieve::cpu {
namespace {

TEST(SimdTargets, CanEachBeChosen) {
  ASSERT_FALSE(simd_targets().empty());
  std::vector<std::string> used;
  on_each_target([&] { used.push_back(simd_target_in_use()); });
  EXPECT_EQ(used, simd_targets());
}

TEST(SimdTargets, RefuseAnUnknownName) { EXPECT_THROW(use_simd_target("mmx"), InputError); }

}  // namespace
}  // namespace starsieve::cpu
