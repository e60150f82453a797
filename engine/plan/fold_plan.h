// The periods at which a segment is folded, and the sum that a fold has to exceed.
#pragma once

#include <array>
#include <vector>

namespace starsieve {

inline constexpr int kMaxCopies = 5;

// The sum of `terms` values, in units of their mean, that noise rarely exceeds in any of `phases`.
double pulse_level(int terms, int phases, double pulse_thresh);

// Where copy j starts at period p / periods: j periods, rounded.
constexpr int copy_offset(int p, int j, int periods) {
  return (2 * j * p + periods) / (2 * periods);
}

// Periods p / (copies - 1), for p from `top` down to `bottom` + 1. At depth 0 a fold has
// floor(period) phases of `copies` terms; each further depth halves the one and doubles the other.
struct FoldFamily {
  int copies = 0;
  int top = 0;
  int bottom = 0;
  int fewest_phases = 0;       // at depth 0, of any period
  std::vector<double> levels;  // [phases at depth 0 - fewest_phases][depth]

  constexpr int phases(int p) const { return p / (copies - 1); }
  constexpr int offset(int p, int j) const { return copy_offset(p, j, copies - 1); }
};

struct FoldPlan {
  FoldPlan() = default;
  FoldPlan(int segment_length, double pulse_thresh);

  // pulse_level at each depth, for period p. A fold whose highest sum is s means of its segment
  // scores (s - terms) / (level - terms). Every depth of every period has at least one phase.
  const double* levels(const FoldFamily& family, int p) const {
    return &family.levels[(family.phases(p) - family.fewest_phases) * depths];
  }

  int depths = 0;
  std::array<FoldFamily, 3> families;
  double additions = 0;  // for one segment
};

}  // namespace starsieve
