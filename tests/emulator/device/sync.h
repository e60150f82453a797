// Barriers, and the primitives by which the lanes of a warp talk to each other.
#pragma once

#include <cstdint>
#include <cstring>

#include "tests/emulator/device/launch.h"

namespace starsieve::emulator {

// Returns how many threads came with `vote` set. `line` tells one barrier from another.
int block_barrier(bool vote, int line);
void warp_barrier(unsigned mask);
unsigned warp_ballot(unsigned mask, bool vote);
// A lane that takes no part gives a huge value, since on a GPU it gives any.
std::uint64_t warp_shuffle(unsigned mask, std::uint64_t value, unsigned source_lane);

__forceinline__ unsigned lane() {
  return (threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z)) % 32;
}

__forceinline__ unsigned segment_start(int width) {
  if (width < 1 || width > 32 || (width & (width - 1)) != 0) die("a shuffle of width %d", width);
  return lane() & ~(width - 1U);
}

template <typename T>
__forceinline__ T shuffle(unsigned mask, T value, unsigned source_lane) {
  static_assert(sizeof(T) <= 8 && std::is_trivially_copyable_v<T>);
  std::uint64_t bits = 0;
  std::memcpy(&bits, &value, sizeof value);
  bits = warp_shuffle(mask, bits, source_lane);
  std::memcpy(static_cast<void*>(&value), &bits, sizeof value);
  return value;
}

// Folds the values of the lanes of `mask` that have not returned, lowest first.
template <typename Result, typename T, typename Fold>
Result fold_lanes(unsigned mask, T value, Result result, Fold fold) {
  for (unsigned rest = warp_ballot(mask, true); rest != 0; rest &= rest - 1) {
    const unsigned source = __builtin_ctz(rest);
    result = fold(result, shuffle(mask, value, source), source);
  }
  return result;
}

}  // namespace starsieve::emulator

inline int __syncthreads_count(int vote, int line = __builtin_LINE()) {
  return starsieve::emulator::block_barrier(vote != 0, line);
}
inline void __syncthreads(int line = __builtin_LINE()) { __syncthreads_count(0, line); }
inline int __syncthreads_or(int vote, int line = __builtin_LINE()) {
  return __syncthreads_count(vote, line) != 0;
}
inline int __syncthreads_and(int vote, int line = __builtin_LINE()) {
  return __syncthreads_count(vote == 0, line) == 0;
}
inline void __syncwarp(unsigned mask = ~0U) { starsieve::emulator::warp_barrier(mask); }
inline void __threadfence() {}
inline void __threadfence_block() {}
inline void __threadfence_system() {}

// Nothing keeps the lanes of a warp together, so each may find itself alone.
inline unsigned __activemask() { return 1U << starsieve::emulator::lane(); }

inline unsigned __ballot_sync(unsigned mask, int vote) {
  return starsieve::emulator::warp_ballot(mask, vote != 0);
}
inline int __any_sync(unsigned mask, int vote) { return __ballot_sync(mask, vote) != 0; }
inline int __all_sync(unsigned mask, int vote) { return __ballot_sync(mask, vote == 0) == 0; }

template <typename T>
__forceinline__ T __shfl_sync(unsigned mask, T value, int source, int width = 32) {
  using namespace starsieve::emulator;
  return shuffle(mask, value, segment_start(width) + (source & (width - 1)));
}

template <typename T>
__forceinline__ T __shfl_up_sync(unsigned mask, T value, unsigned delta, int width = 32) {
  using namespace starsieve::emulator;
  return shuffle(mask, value, lane() >= segment_start(width) + delta ? lane() - delta : lane());
}

template <typename T>
__forceinline__ T __shfl_down_sync(unsigned mask, T value, unsigned delta, int width = 32) {
  using namespace starsieve::emulator;
  const unsigned source = lane() + delta;
  return shuffle(mask, value, source < segment_start(width) + width ? source : lane());
}

template <typename T>
__forceinline__ T __shfl_xor_sync(unsigned mask, T value, int flip, int width = 32) {
  using namespace starsieve::emulator;
  const unsigned source = lane() ^ (flip & 31);
  return shuffle(mask, value, source < segment_start(width) + width ? source : lane());
}

template <typename T>
unsigned __match_any_sync(unsigned mask, T value) {
  return starsieve::emulator::fold_lanes(mask, value, 0U, [=](unsigned same, T other, unsigned at) {
    return same | unsigned{other == value} << at;
  });
}

#define STARSIEVE_WARP_REDUCTION(name, first, expression)                                     \
  template <typename T>                                                                       \
  T name(unsigned mask, T value) {                                                            \
    static_assert(std::is_integral_v<T> && sizeof(T) == 4);                                   \
    return starsieve::emulator::fold_lanes(mask, value, T(first),                             \
                                           [](T a, T b, unsigned) { return T(expression); }); \
  }
STARSIEVE_WARP_REDUCTION(__reduce_add_sync, 0, 0U + a + b)
STARSIEVE_WARP_REDUCTION(__reduce_min_sync, value, a < b ? a : b)
STARSIEVE_WARP_REDUCTION(__reduce_max_sync, value, a > b ? a : b)
STARSIEVE_WARP_REDUCTION(__reduce_and_sync, value, (a & b))
STARSIEVE_WARP_REDUCTION(__reduce_or_sync, value, a | b)
STARSIEVE_WARP_REDUCTION(__reduce_xor_sync, 0, a ^ b)
#undef STARSIEVE_WARP_REDUCTION
