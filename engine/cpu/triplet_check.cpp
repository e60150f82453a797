#include "engine/cpu/series_checks.h"

namespace starsieve::cpu {
namespace {

bool may_hold_triplet(const float* v, int length, float bar) {
  std::vector<int> highs;
  for (int i = 0; i < length; ++i) {
    if (v[i] < bar) continue;
    // With a dip on each side of the middle, the ends are at least 4 apart.
    for (const int first : highs) {
      if (i - first >= 4 && (v[(first + i) / 2] >= bar || v[(first + i + 1) / 2] >= bar))
        return true;
    }
    highs.push_back(i);
  }
  return false;
}

}  // namespace

void check_triplets(const Context& context, Series& series) {
  const Segments& segments = series.shape().segments;
  const RowPowers& rows = context.tables.rows(series.shape().length);
  const auto share =
      static_cast<float>(context.tables.plan.header.analysis.triplet_thresh / segments.length);
  const auto in_any_segment = [&] {
    for (int index = 0; index < segments.count; ++index) {
      if (rows.silent[index]) continue;
      const float* v = series.values() + segments.start(index);
      const float least_sum =
          series.error().least_true(sum_of(v, segments.length), segments.length);
      if (may_hold_triplet(v, segments.length,
                           series.error().least_measured(share * least_sum, 1))) {
        return true;
      }
    }
    return false;
  };
  if (series.confirms(in_any_segment)) context.nominations.add({.id = series.id(Kind::triplet)});
}

}  // namespace starsieve::cpu
