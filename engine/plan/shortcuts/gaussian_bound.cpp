#include "engine/plan/shortcuts/gaussian_bound.h"

#include <algorithm>
#include <cmath>

namespace starsieve {
namespace {

// A null_chisqr that is still too low for that score, or 0.
double null_chisqr_short_of(const GaussianModel& model, double null_score) {
  double low = 0;
  double high = 2 * model.null_chi_sq_thresh + 4;
  for (int halving = 0; halving < 14; ++halving) {
    const double middle = (low + high) / 2;
    (model.null_score(middle) < null_score ? low : high) = middle;
  }
  return low;
}

double least_gain_for(const GaussianModel& model, double most_chisqr, float bar) {
  double gain = model.null_chi_sq_thresh - most_chisqr;
  if (std::isinf(bar)) return gain;
  // Up to 1, chisqr costs a fit no score.
  constexpr int kCells = 32;
  const double first = std::min(most_chisqr, 1.0);
  const double cell = (most_chisqr - first) / kCells;
  for (int i = 0; i < kCells; ++i) {
    const double chisqr = first + i * cell;
    gain = std::min(gain,
                    null_chisqr_short_of(model, bar - model.shape_score(chisqr)) - chisqr - cell);
  }
  return gain;
}

// For a bell of some height, in units of the floor, with excess e and variance v at each distance.
struct BellSums {
  BellSums(const GaussianModel& model, double height) {
    const int reach = 2 * model.half_width;
    double cost = 0;
    for (int d = 0; d < model.points; ++d) {
      const double excess = height * model.weights[d];
      const double weight = excess / (2 * std::sqrt(excess) + 1);
      if (d == 0) centre_weight = weight;
      if (d == model.half_width + 1) outer_weight = weight;
      if (d > reach) tail += 2 * excess * weight;
      if (d <= reach) side_costs.push_back(cost += (2 + excess) * weight * (d == 0 ? 0.5 : 1));
    }
  }

  double centre_weight = 0;  // e / v at the centre
  double outer_weight = 0;   // and the most that it is beyond s
  std::vector<double>
      side_costs;   // Σ (2 + e) · e / v over one side of the window, up to a distance
  double tail = 0;  // Σ e² / v outside the window
};

}  // namespace

GaussianBound::GaussianBound(const GaussianModel& model, const AnalysisSettings& settings,
                             float bar)
    : least_gain(least_gain_for(model, settings.gauss_chi_sq_thresh, bar) - 1e-4) {
  const double scale = static_cast<double>(model.points) / model.group;
  const double misfit = scale * settings.gauss_chi_sq_thresh;
  const int reach = 2 * model.half_width;
  double height = std::min(settings.gauss_fit_gate(), 1e6);
  if (!(height > 1e-3)) return;

  // Each round bounds the heights from `lower` to `upper`. The window holds at least height / K
  // whatever the fit, which ends the rounds.
  double share = 1;
  double ratio = 1e6;  // of the mean of the inner and the whole window's sums, to the floor's sum
  const auto share_of = [](double window, int outside) { return window / (window + outside); };
  BellSums lower(model, height);
  for (; share_of(height / model.peak_scale, model.points) < share && height < 1e7;
       height *= 1.02) {
    BellSums upper(model, height * 1.02);
    const double from_tail = upper.tail + 2 * std::sqrt(misfit * upper.tail);
    for (int centre = model.first_centre; centre < model.end_centre; ++centre) {
      const int left = std::min(centre, reach);
      const int right = std::min(model.points - 1 - centre, reach);
      const double needed =
          scale * least_gain + lower.side_costs[left] + lower.side_costs[right] - from_tail;
      const double window = std::max(needed / (2 * upper.centre_weight), height / model.peak_scale);
      const double weighted =
          std::max(needed / (2 * std::max(upper.centre_weight, 2 * upper.outer_weight)),
                   height / model.peak_scale);
      const int outside = model.points - 1 - left - right;
      share = std::min(share, share_of(window, outside));
      if (outside > 0) ratio = std::min(ratio, weighted / outside);
    }
    lower = std::move(upper);
  }
  least_share = 0.999 * share;
  ratio = std::min(ratio, height / model.peak_scale / model.points);
  inner_weight = 1 / (1 + 2 * ratio);
  least_weighted_share = 0.999 * (1 - inner_weight);
}

}  // namespace starsieve
