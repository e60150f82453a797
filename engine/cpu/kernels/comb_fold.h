// Folds 32 series at once, at depth 1 and deeper.
//
// The copies - 1 periods that have m phases halve them in the same way, and differ only in where
// their copies start, by a row or two. So each copy is folded to depth 2 once for all of them. Time
// runs to the right, and each place is a vector with a byte for every series:
//
//     v      |a  b  c  d  |a  b  c  d  |a  b  c  d  |    three copies, of m rows each
//             \__\_/__/    \__\_/__/    \__\_/__/        a comb of four teeth adds the quarters
//     u          |u0 |        |u1 |        |u2 |         made once for m
//                   \___________|___________/            each moved by its period's shift
//     depth 2                 |sum|                      made for each period, then halved
//
//     u[j][i] = v[jm + i] + v[jm + i + h1] + v[jm + i + h2] + v[jm + i + h1 + h2]
//     depth 2 of period r = Σ u[j][i + shift(r, j)]
//
// That takes a third of the loads. An odd m and the next have the same h1, and an h2 that differs
// by at most 1, so they share their loads too; so can the four that have the same h2. Deeper sums
// stay in 8 bits by taking turns to average, rounding up, and to add with an offset taken off. Odd
// depths are looked at only where an even one is high.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/cpu/kernels/byte_segment.h"
#include "engine/plan/fold_plan.h"

namespace starsieve::cpu {

// Periods of one family at which a lane may hold a fold that matters.
struct FoldSuspect {
  int lane = 0;
  int segment = 0;
  int family = 0;
  int lowest_p = 0;
  int highest_p = 0;

  auto operator<=>(const FoldSuspect&) const = default;
};

// From depth 4 on, noise is kept at this mean, which leaves room for 8σ above it.
inline constexpr int kDeepMean = 96;

// How a sum of bytes at depth 3 or more is held: mean + (sum - its mean) · scale, or more.
constexpr int deep_mean(int copies, int depth) {
  return depth < 4 ? 4 * copies * ByteSegment::kUnit : kDeepMean;
}
constexpr float deep_scale(int depth) { return 1.F / static_cast<float>(1 << (depth - 1) / 2); }

// `bars` are laid out as family.levels: the least that matters, at least 1, as each depth holds it.
// Each suspect is `like` with its lane and periods filled in. Needs three depths or more.
void comb_fold(const ByteSegment& bytes, const FoldFamily& family, int depths,
               const std::int16_t* bars, LaneMask lanes, FoldSuspect like,
               Buffer<std::uint8_t>& scratch, std::vector<FoldSuspect>& suspects);

}  // namespace starsieve::cpu
