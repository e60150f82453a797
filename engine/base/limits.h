// The largest input accepted. Each is far above real use, and is checked before allocating.
#pragma once

#include <cstdint>

namespace starsieve::limits {

inline constexpr std::int64_t kSamples = std::int64_t{1} << 24;  // production: 2^20
inline constexpr std::int64_t kSteps = 20'000'000;               // production: 200,000
inline constexpr std::int64_t kGaussPotLength = 1024;            // production: 64

}  // namespace starsieve::limits
