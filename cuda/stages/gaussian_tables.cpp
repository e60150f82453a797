#include "cuda/stages/gaussian_tables.h"

#include <algorithm>
#include <cmath>

#include "engine/plan/shortcuts/gaussian_bound.h"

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

// null_chisqr ≤ chisqr + slope · √chisqr + offset
struct NullBound {
  double slope;
  double offset;
};

// For any fit with this peak / floor. docs/cuda.md derives it.
NullBound bound_null_chi_sq(const GaussianModel& model, double peak) {
  const auto variance = [&](double weight) { return 2 * std::sqrt(peak * weight) + 1; };
  const auto sum_within = [&](int reach, const auto& term) {
    double sum = term(model.weights[0]);
    for (int d = 1; d <= reach; ++d) sum += 2 * term(model.weights[d]);
    return sum;
  };
  const double bell =
      sum_within(model.points - 1, [&](double w) { return peak * peak * w * w / variance(w); });
  const double squares = sum_within(model.half_width, [](double w) { return w * w; });
  const double spread = sum_within(model.half_width, [&](double w) { return w * w * variance(w); });
  // A window that runs off the series fixes a different sum, which is not used.
  const double known = model.first_centre >= model.half_width ? peak * squares / spread : 0;
  const double unknown = std::max(bell - known * known * spread, 0.0);
  const double scale = static_cast<double>(model.group) / model.points;
  return {2 * std::sqrt(scale * unknown),
          scale * (bell + 2 * known * peak * (1 / model.peak_scale - squares))};
}

}  // namespace

GaussianTables::GaussianTables(const GaussianModel& model, const AnalysisSettings& settings,
                               Workspace& workspace)
    : model_(model),
      settings_(settings),
      fit_gate_(settings.gauss_fit_gate()),
      shape_step_(settings.gauss_chi_sq_thresh / kScoreCells),
      null_step_(3 * std::max(model.null_chi_sq_thresh, settings.gauss_chi_sq_thresh) /
                 kScoreCells),
      shape_scores_(tabulate(shape_step_, [&](double x) { return model.shape_score(x); })),
      null_scores_(tabulate(null_step_, [&](double x) { return model.null_score(x); })),
      weight_texture_(
          workspace.upload<float>(std::vector<float>(model.weights.begin(), model.weights.end()))),
      shape_texture_(workspace.upload<float>(shape_scores_)),
      null_texture_(workspace.upload<float>(null_scores_)),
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
            .least_peak = static_cast<float>(fit_gate_),
            .least_share = 0,
            .weights = weight_texture_.object(),
            .shape_scores = shape_texture_.object(),
            .null_scores = null_texture_.object(),
            .shape_cells_per_unit = static_cast<float>(1 / shape_step_),
            .null_cells_per_unit = static_cast<float>(1 / null_step_)} {
  for (int step = 0; step <= kPeakSteps; ++step)
    highest_scores_[step] = highest_score(peak_at(step));
}

// From the search's own gate to the threshold. From the threshold up a fit may be
// reported whatever its score.
double GaussianTables::peak_at(int step) const {
  return std::lerp(fit_gate_, double{task_.peak_thresh}, static_cast<double>(step) / kPeakSteps);
}

float GaussianTables::highest_score(double peak) const {
  constexpr int kCellsAtOnce = 8;
  const NullBound bound = bound_null_chi_sq(model_, peak);
  float highest = -kInfinity;
  for (int cell = 0; cell < kScoreCells; cell += kCellsAtOnce) {
    const double chi_sq = shape_step_ * (cell + kCellsAtOnce);
    const double null_cell = (chi_sq + bound.slope * std::sqrt(chi_sq) + bound.offset) / null_step_;
    if (!(null_cell < kScoreCells)) return kInfinity;
    highest =
        std::max(highest, shape_scores_[cell] + null_scores_[static_cast<int>(null_cell) + 1]);
  }
  return highest;
}

GaussianTask GaussianTables::task(const Bars& bars) {
  if (bars.gaussian != task_.bar) set_bar(bars.gaussian);
  task_.fitted = bars.gaussian_fitted;
  return task_;
}

void GaussianTables::set_bar(float bar) {
  int beaten = 0;
  while (beaten < kPeakSteps && highest_scores_[beaten + 1] <= bar) ++beaten;
  task_.bar = bar;
  task_.least_peak = static_cast<float>(peak_at(beaten));
  task_.least_share = static_cast<float>(GaussianBound(model_, settings_, bar).least_share);
}

}  // namespace starsieve::gpu
