// Running a check on each instruction set.
#pragma once

#include <gtest/gtest.h>

#include <string>

#include "engine/cpu/simd_targets.h"
#include "tests/engine/moments.h"

namespace starsieve::cpu {

template <typename Check>
void on_each_target(Check check) {
  for (const std::string& target : simd_targets()) {
    SCOPED_TRACE(target);
    use_simd_target(target);
    check();
  }
  use_simd_target(simd_targets().front());
}

// Names a figure that is measured on each.
inline std::string on_target(const std::string& name) { return simd_target_in_use() + " " + name; }

}  // namespace starsieve::cpu
