// The verdict on two results.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "validator/loaded_result.h"

namespace starsieve {

// The values are the program's exit statuses.
enum class Similarity : std::uint8_t { strongly_similar = 0, weakly_similar = 1, different = 2 };

struct Unmatched {
  std::uint8_t side = 0;   // 0 for the first result
  std::uint8_t group = 0;  // in LoadedResult::groups
  std::uint32_t signal = 0;
  std::optional<std::uint32_t> nearest;  // in the other side's group
};

struct Comparison {
  Similarity verdict = Similarity::different;
  std::optional<double> q;  // per cent, if strongly similar
  std::array<std::size_t, 2> matched{};
  // With Detail::unmatched: all of a weakly similar pair, and a few of a different one.
  std::vector<Unmatched> unmatched;
};

enum class Detail : std::uint8_t { verdict, unmatched };

Comparison compare(const LoadedResult& a, const LoadedResult& b, Rules rules, Detail detail);

}  // namespace starsieve
