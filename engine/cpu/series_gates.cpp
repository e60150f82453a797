#include "engine/cpu/series_gates.h"

#include <algorithm>
#include <bit>

namespace starsieve::cpu {
namespace {

BoxGate box_gate_for(const Context& context, const LengthPlan& shape, const PowerError& error) {
  const GaussianModel& model = shape.gaussian;
  const int values = model.points * model.group;
  // Scaled so that a usual series adds up to a quarter of what 16 bits hold.
  const int shift = std::min<int>(std::bit_width((values - 1U) / (16384 / kPowerUnit)), 15);
  const int lost_a_point = shift == 0 ? 0 : (model.group - 1) / BoxGate::kPieceRows + 1;
  const auto line_for = [&](double share, int points, double top_weight) {
    const Line line =
        error.weighted_by(top_weight)
            .least_part(static_cast<float>(share), points * model.group, values, kPowerUnit);
    return Line{line.slope, line.offset / static_cast<float>(1 << shift) +
                                static_cast<float>(points * lost_a_point + 1)};
  };
  const Nominations& nominations = context.nominations;
  const GaussianBound bound =
      nominations.gaussian_fitted() ? nominations.gaussian_bound(shape.length) : GaussianBound();
  const int s = model.half_width;
  return {model.points,
          model.group,
          shift,
          2 * s,
          model.first_centre,
          model.end_centre,
          line_for(context.tables.plan.header.analysis.gauss_power_thresh / model.points, 1, 1),
          line_for(bound.least_share, 4 * s + 1, 1),
          static_cast<float>(bound.inner_weight),
          line_for(bound.least_weighted_share, 6 * s + 2, 1 + bound.inner_weight)};
}

}  // namespace

SeriesGates::SeriesGates(const Context& context, const LengthPlan& shape, const PowerError& error) {
  if (shape.gaussians) gaussians = box_gate_for(context, shape, error);
  if (!shape.triplets) return;
  const int length = shape.segments.length;
  const double share = context.tables.plan.header.analysis.triplet_thresh / length;
  triplets = error.least_part(static_cast<float>(share), 1, length, kPowerUnit);
}

}  // namespace starsieve::cpu
