#include "engine/cpu/sparse_fold.h"

#include <algorithm>
#include <bit>

namespace starsieve::cpu {
namespace {

// The least that the second highest of a fold's values can be, given the highest.
int least_second(int bar, int highest, int copies) {
  return (bar - highest + copies - 2) / (copies - 1);
}

// Tries every fold of the family that takes in both rows.
void fold_through(const ByteSegment& bytes, const FoldPlan& plan, const FoldBars& bars, int early,
                  int late, FoldSuspect suspect, std::vector<FoldSuspect>& suspects) {
  const FoldFamily& family = plan.families[suspect.family];
  const int periods = family.copies - 1;
  const int distance = late - early;
  for (int apart = 1; apart <= periods; ++apart) {
    const int lowest = std::max((distance - 1) * periods / apart, family.bottom + 1);
    for (int p = lowest; p <= std::min((distance + 1) * periods / apart, family.top); ++p) {
      for (int copy = 0; copy + apart <= periods; ++copy) {
        const int phase = early - family.offset(p, copy);
        if (phase < 0 || phase >= family.phases(p) ||
            phase + family.offset(p, copy + apart) != late) {
          continue;
        }
        int sum = bytes.debt[suspect.lane];
        for (int j = 0; j <= periods; ++j)
          sum += bytes.at(phase + family.offset(p, j), suspect.lane);
        if (sum <
            bars.sums[suspect.family][(family.phases(p) - family.fewest_phases) * plan.depths]) {
          continue;
        }
        suspect.lowest_p = suspect.highest_p = p;
        suspects.push_back(suspect);
      }
    }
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
    for (int family = 0; family < 3; ++family) {
      for (auto a = rows.begin(); a != rows.end(); ++a) {
        const int second =
            least_second(bars.least_at_depth_0[family], bytes.at(*a, lane) + bytes.debt[lane],
                         plan.families[family].copies);
        if (second > bytes.at(*a, lane)) break;
        for (auto b = a + 1; b != rows.end() && bytes.at(*b, lane) >= second; ++b) {
          fold_through(bytes, plan, bars, std::min(*a, *b), std::max(*a, *b),
                       {lane, segment, family}, suspects);
        }
      }
    }
  }
  return crowded;
}

}  // namespace starsieve::cpu
