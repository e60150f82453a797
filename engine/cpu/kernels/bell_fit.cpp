#include "engine/cpu/kernels/bell_fit.h"

#include <cmath>

#include "engine/base/highway_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/cpu/kernels/bell_fit.cpp"
#include <hwy/foreach_target.h>

#include "engine/cpu/kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starsieve::cpu::HWY_NAMESPACE {

using PointTag = BlockTag<float>;
using Points = hn::Vec<PointTag>;

HWY_INLINE float total_of(Points values) { return hn::GetLane(hn::SumOfLanes(PointTag(), values)); }

float weigh_points(const BellTables& tables, const float* points, int centre, float floor) {
  const PointTag d;
  const float* in_height = &tables.in_height[tables.points - 1 - centre];
  auto sum = hn::Zero(d);
  for (int i = 0; i < tables.points; i += kLanes<PointTag>) {
    const auto above = hn::Sub(hn::LoadU(d, points + i), hn::Set(d, floor));
    sum = hn::MulAdd(hn::IfThenElseZero(hn::FirstN(d, tables.points - i), above),
                     hn::LoadU(d, in_height + i), sum);
  }
  return total_of(sum) / floor;
}

// A point moves a chi-square directly, through the height, and through the floor. The first pass
// finds the slopes of the last two ways, and the second adds up each point's part in the variance.
BellFit fit_points(const BellTables& tables, const float* points, int centre, float floor,
                   int outside, float height) {
  const PointTag d;
  const int first = tables.points - 1 - centre;
  const float safe_height = HWY_MAX(height, 1e-9F);
  const float root_height = std::sqrt(safe_height);
  const auto table = [&](const Buffer<float>& values, int i)
                         HWY_ATTR { return hn::LoadU(d, &values[first + i]); };
  struct Terms {
    Points seen;         // over the floor; 0 past the end
    Points residual[2];  // from the bell, and from the floor
    Points weighted[2];  // over the variance
  };
  const auto terms_at = [&](int i) HWY_ATTR {
    const auto present = hn::FirstN(d, tables.points - i);
    const auto one = hn::Set(d, 1);
    const auto weight = hn::IfThenElseZero(
        present, hn::Div(one, hn::MulAdd(table(tables.root, i), hn::Set(d, 2 * root_height), one)));
    const auto seen =
        hn::IfThenElseZero(present, hn::Mul(hn::LoadU(d, points + i), hn::Set(d, 1 / floor)));
    const auto above = hn::Sub(seen, one);
    const auto off = hn::NegMulAdd(table(tables.bell, i), hn::Set(d, height), above);
    return Terms{seen, {off, above}, {hn::Mul(off, weight), hn::Mul(above, weight)}};
  };

  const auto zero = hn::Zero(d);
  Points sums[2] = {zero, zero};
  Points through_variance[2] = {zero, zero};
  Points direct[2] = {zero, zero};
  auto through_bell = zero;
  auto seen_in_height = zero;
  for (int i = 0; i < tables.points; i += kLanes<PointTag>) {
    const Terms terms = terms_at(i);
    for (const int k : {0, 1}) {
      const auto weighted = terms.weighted[k];
      sums[k] = hn::MulAdd(terms.residual[k], weighted, sums[k]);
      through_variance[k] =
          hn::MulAdd(hn::Mul(weighted, weighted), table(tables.root, i), through_variance[k]);
      direct[k] = hn::MulAdd(weighted, terms.seen, direct[k]);
    }
    through_bell = hn::MulAdd(terms.weighted[0], table(tables.bell, i), through_bell);
    seen_in_height = hn::MulAdd(terms.seen, table(tables.in_height, i), seen_in_height);
  }
  float by_height[2] = {-2 * total_of(through_bell), 0};
  float by_floor[2] = {};
  for (const int k : {0, 1}) {
    by_height[k] -= total_of(through_variance[k]) / root_height;
    by_floor[k] = -(2 * total_of(direct[k]) + by_height[k] * total_of(seen_in_height)) /
                  static_cast<float>(outside);
  }

  Points variances[2] = {zero, zero};
  for (int i = 0; i < tables.points; i += kLanes<PointTag>) {
    const Terms terms = terms_at(i);
    for (const int k : {0, 1}) {
      auto slope = hn::Add(terms.weighted[k], terms.weighted[k]);
      slope = hn::MulAdd(table(tables.in_height, i), hn::Set(d, by_height[k]), slope);
      slope = hn::MulAdd(table(tables.in_floor, i), hn::Set(d, by_floor[k]), slope);
      variances[k] = hn::MulAdd(hn::Mul(slope, slope), terms.seen, variances[k]);
    }
  }
  const auto group = static_cast<float>(tables.group);
  const float scale = group / static_cast<float>(tables.points);
  const auto chi_square = [&](int k) HWY_ATTR {
    return ChiSquare{scale * total_of(sums[k]),
                     scale * std::sqrt(2 * total_of(variances[k]) / group)};
  };
  return {chi_square(0), chi_square(1)};
}

}  // namespace starsieve::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starsieve::cpu {

HWY_EXPORT(weigh_points);
HWY_EXPORT(fit_points);

BellTables::BellTables(const GaussianModel& model) : points(model.points), group(model.group) {
  for (int d = 1 - points; d < points + kBlock; ++d) {
    const int distance = std::abs(d);
    // Less than this counts for nothing, and subnormal numbers are slow.
    const double weight =
        distance < points && model.weights[distance] > 1e-20 ? model.weights[distance] : 0;
    bell.push_back(static_cast<float>(weight));
    root.push_back(static_cast<float>(std::sqrt(weight)));
    in_height.push_back(
        static_cast<float>(distance <= model.half_width ? weight * model.peak_scale : 0));
    in_floor.push_back(distance > 2 * model.half_width ? 1 : 0);
  }
}

float bell_height(const BellTables& tables, const float* points, int centre, float floor) {
  return HWY_DYNAMIC_DISPATCH(weigh_points)(tables, points, centre, floor);
}

BellFit fit_bell(const BellTables& tables, const float* points, int centre, float floor,
                 int outside, float height) {
  return HWY_DYNAMIC_DISPATCH(fit_points)(tables, points, centre, floor, outside, height);
}

}  // namespace starsieve::cpu
#endif
