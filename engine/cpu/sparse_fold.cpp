#include "engine/cpu/sparse_fold.h"

#include <algorithm>
#include <bit>

namespace starsieve::cpu {
namespace {

// The least that the second highest of a fold's values can be, given the highest.
int least_second(int bar, int highest, int copies) {
  return (bar - highest + copies - 2) / (copies - 1);
}

// Tries every fold of the family that takes in both rows. With the copies as a constant, it needs
// no divisions.
template <int kCopies>
void fold_through(const ByteSegment& bytes, const FoldPlan& plan, const FoldBars& bars, int early,
                  int late, FoldSuspect suspect, std::vector<FoldSuspect>& suspects) {
  constexpr int kPeriods = kCopies - 1;
  const FoldFamily& family = plan.families[suspect.family];
  const int distance = late - early;
#pragma GCC unroll 4
  for (int apart = 1; apart <= kPeriods; ++apart) {
    const int lowest = std::max((distance - 1) * kPeriods / apart, family.bottom + 1);
    for (int p = lowest; p <= std::min((distance + 1) * kPeriods / apart, family.top); ++p) {
      const auto offset = [p](int copy) { return copy_offset(p, copy, kPeriods); };
      const int phases = p / kPeriods;
      for (int copy = 0; copy + apart <= kPeriods; ++copy) {
        const int phase = early - offset(copy);
        if (phase < 0 || phase >= phases || phase + offset(copy + apart) != late) continue;
        int sum = bytes.debt[suspect.lane];
        for (int j = 0; j < kCopies; ++j) sum += bytes.at(phase + offset(j), suspect.lane);
        if (sum < bars.sums[suspect.family][(phases - family.fewest_phases) * plan.depths])
          continue;
        suspect.lowest_p = suspect.highest_p = p;
        suspects.push_back(suspect);
      }
    }
  }
}

// `rows` are from the highest down.
template <int kCopies>
void fold_pairs(const ByteSegment& bytes, const FoldPlan& plan, const FoldBars& bars,
                const std::vector<int>& rows, FoldSuspect like,
                std::vector<FoldSuspect>& suspects) {
  const int lane = like.lane;
  for (auto a = rows.begin(); a != rows.end(); ++a) {
    const int second = least_second(bars.least_at_depth_0[like.family],
                                    bytes.at(*a, lane) + bytes.debt[lane], kCopies);
    if (second > bytes.at(*a, lane)) break;
    for (auto b = a + 1; b != rows.end() && bytes.at(*b, lane) >= second; ++b)
      fold_through<kCopies>(bytes, plan, bars, std::min(*a, *b), std::max(*a, *b), like, suspects);
  }
}

}  // namespace

LaneMask SparseFold::fold(const ByteSegment& bytes, const FoldPlan& plan, const FoldBars& bars,
                          LaneMask lanes, int segment, std::vector<FoldSuspect>& suspects) {
  LaneBytes cutoffs;
  cutoffs.fill(255);
  LaneMask crowded = 0;
  for (LaneMask left = lanes; left != 0; left &= left - 1) {
    const int lane = std::countr_zero(left);
    int second = 255;
    for (int family = 0; family < 3; ++family) {
      second = std::min(
          second, least_second(bars.least_at_depth_0[family], bytes.peak[lane] + bytes.debt[lane],
                               plan.families[family].copies));
    }
    if (second > 0) cutoffs[lane] = static_cast<std::uint8_t>(second - 1);
    if (second <= 0) crowded |= LaneMask{1} << lane;
    high_rows_[lane].clear();
  }
  list_high_rows(bytes, cutoffs, high_rows_);

  for (LaneMask left = lanes; left != 0; left &= left - 1) {
    const int lane = std::countr_zero(left);
    std::vector<int>& rows = high_rows_[lane];
    if (rows.size() > 16U + bytes.length / 8) {
      crowded |= LaneMask{1} << lane;
      continue;
    }
    std::sort(rows.begin(), rows.end(),
              [&](int a, int b) { return bytes.at(a, lane) > bytes.at(b, lane); });
    fold_pairs<3>(bytes, plan, bars, rows, {lane, segment, 0}, suspects);
    fold_pairs<4>(bytes, plan, bars, rows, {lane, segment, 1}, suspects);
    fold_pairs<5>(bytes, plan, bars, rows, {lane, segment, 2}, suspects);
  }
  return crowded;
}

}  // namespace starsieve::cpu
