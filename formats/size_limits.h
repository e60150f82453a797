// The largest files accepted, after unpacking. Each limit is far above real use.
#pragma once

#include <cstddef>
#include <cstdint>

namespace starsieve::limits {

inline constexpr std::uint64_t kWorkunitBytes = std::uint64_t{128} << 20;  // production: 2 MiB
inline constexpr std::uint64_t kResultBytes = std::uint64_t{64} << 30;     // 2^20 signals: 0.5 GiB
inline constexpr std::uint64_t kHeaderBytes = std::uint64_t{4} << 20;      // production: 20 KiB
inline constexpr std::size_t kTextBytes = std::size_t{1} << 20;            // between two tags
inline constexpr std::size_t kNameLength = 64;                             // of an element
inline constexpr int kDepth = 16;                                          // production: 6
inline constexpr std::size_t kChirpRanges = 64;                            // production: 2

}  // namespace starsieve::limits
