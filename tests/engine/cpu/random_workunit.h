// Small workunits with any settings that a header may hold, and samples like noise or not.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/base/workunit_header.h"

namespace starsieve::cpu {

struct RandomWorkunit {
  explicit RandomWorkunit(std::uint64_t seed);

  WorkunitHeader header;
  std::vector<Sample> samples;
  std::string description;
};

}  // namespace starsieve::cpu
