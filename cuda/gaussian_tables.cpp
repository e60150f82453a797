#include "cuda/gaussian_tables.h"

#include <algorithm>
#include <cmath>

namespace starsieve::gpu {
namespace {

// Each is raised by more than rounding it, its chi-square or the score can take away.
std::vector<float> tabulate(double step, const auto& score) {
  std::vector<float> table(kScoreCells + 1);
  for (int cell = 0; cell <= kScoreCells; ++cell) {
    const double value = score(cell * step);
    table[cell] = static_cast<float>(value + 1e-3 + 1e-5 * std::abs(value));
  }
  return table;
}

}  // namespace

GaussianTables::GaussianTables(const GaussianModel& model, const AnalysisSettings& settings,
                               cudaStream_t stream)
    : model_(model),
      shape_step_(settings.gauss_chi_sq_thresh / kScoreCells),
      null_step_(3 * std::max(model.null_chi_sq_thresh, settings.gauss_chi_sq_thresh) /
                 kScoreCells),
      shape_scores_(tabulate(shape_step_, [&](double x) { return model.shape_score(x); })),
      null_scores_(tabulate(null_step_, [&](double x) { return model.null_score(x); })),
      weight_texture_(std::vector<float>(model.weights.begin(), model.weights.end()), stream),
      shape_texture_(shape_scores_, stream),
      null_texture_(null_scores_, stream),
      task_{.points = model.points,
            .group = model.group,
            .half_width = model.half_width,
            .first_centre = model.first_centre,
            .end_centre = model.end_centre,
            .peak_scale = static_cast<float>(model.peak_scale),
            .power_thresh = static_cast<float>(settings.gauss_power_thresh),
            .peak_thresh = static_cast<float>(settings.gauss_peak_power_thresh),
            .chi_sq_thresh = static_cast<float>(settings.gauss_chi_sq_thresh),
            .null_chi_sq_thresh = static_cast<float>(model.null_chi_sq_thresh),
            .fitted = false,
            .bar = -kInfinity,
            .least_peak = 0,
            .weights = weight_texture_.object(),
            .shape_scores = shape_texture_.object(),
            .null_scores = null_texture_.object(),
            .shape_cells_per_unit = static_cast<float>(1 / shape_step_),
            .null_cells_per_unit = static_cast<float>(1 / null_step_)} {}

const GaussianTask& GaussianTables::task(const Bars& bars) {
  task_.fitted = bars.gaussian_fitted;
  if (bars.gaussian != task_.bar) {
    task_.bar = bars.gaussian;
    task_.least_peak = least_peak(bars.gaussian);
  }
  return task_;
}

// The root of a chi-square is a distance: from the points to the bell, or to the flat line. To
// score above the bar, the second has to exceed the first by this much.
double GaussianTables::least_distance(float bar) const {
  double least = kInfinity;
  for (int cell = 0; cell < kScoreCells; ++cell) {
    const auto too_low = [&](float null_score) { return shape_scores_[cell] + null_score <= bar; };
    const auto enough = std::partition_point(null_scores_.begin(), null_scores_.end(), too_low);
    const auto null_cell = std::max<std::ptrdiff_t>(enough - null_scores_.begin() - 1, 0);
    least =
        std::min(least, std::sqrt(null_step_ * null_cell) - std::sqrt(shape_step_ * (cell + 1)));
  }
  return least;
}

// From the flat line, at any centre. It rises with the peak.
double GaussianTables::distance_of_bell(double peak) const {
  double sum = 0;
  for (int d = 0; d < model_.points; ++d) {
    const double bell = peak * model_.weights[d];
    sum += (d == 0 ? 1 : 2) * bell * bell / (2 * std::sqrt(bell) + 1);
  }
  return std::sqrt(sum * model_.group / model_.points);
}

// By the triangle inequality, the two distances differ by no more than the bell's from the line.
float GaussianTables::least_peak(float bar) const {
  if (bar == kInfinity) return task_.peak_thresh;
  const double needed = least_distance(bar);
  double low = task_.peak_thresh / 3;  // the search's own gate
  double high = task_.peak_thresh;     // from here a fit may be reported, whatever its score
  for (int halving = 0; halving < 12; ++halving) {
    const double middle = (low + high) / 2;
    (distance_of_bell(middle) < needed ? low : high) = middle;
  }
  return static_cast<float>(low);
}

}  // namespace starsieve::gpu
