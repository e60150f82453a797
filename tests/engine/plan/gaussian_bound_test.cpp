#include "engine/plan/shortcuts/gaussian_bound.h"

#include <gtest/gtest.h>

#include <numeric>

#include "tests/engine/judge/rows.h"
#include "tests/engine/small_header.h"

namespace starsieve {
namespace {

class BoundTrial {
 public:
  BoundTrial(const WorkunitHeader& header, float bar)
      : plan_(header),
        model_(plan_.of_length(16).gaussian),
        bound_(model_, header.analysis, bar),
        bar_(bar) {
    state_.gaussian_fitted = true;
    state_.best[Kind::gaussian] = BestSignal{{}, bar};
  }

  const GaussianModel& model() const { return model_; }
  double least_share() const { return bound_.least_share; }

  // Checks each fit that matters, and returns their least share, or 2 if there is none.
  double share_of(const std::vector<double>& points) const {
    std::vector<double> series;
    for (const double point : points) series.insert(series.end(), model_.group, point);
    StepFindings findings(plan_, 0, state_);
    find_gaussians(findings, 1, series);
    double least = 2;
    for (const auto& [fit, score, reported, step, row] : findings.detections) {
      const double seconds = (fit.time - plan_.header.time_recorded_jd) * 86400;
      const int centre = static_cast<int>(seconds / model_.duration * model_.points);
      const int reach = 2 * model_.half_width;
      const double window =
          std::accumulate(&points[std::max(centre - reach, 0)],
                          points.data() + std::min(centre + reach + 1, model_.points), 0.0);
      least = std::min(least, window / mean_of(points) / model_.points);
      EXPECT_GE(fit.null_chisqr - fit.chisqr, bound_.least_gain) << bar_;
    }
    EXPECT_GE(least, bound_.least_share) << bar_;
    return least;
  }

 private:
  SearchPlan plan_;
  const GaussianModel& model_;
  GaussianBound bound_;
  float bar_;
  SearchState state_;
};

// Starts from bells in noise, and keeps each random change that lowers the share of a fit that
// still matters.
double lowest_share_found(const BoundTrial& trial, synth::Random& random) {
  const GaussianModel& model = trial.model();
  std::vector<double> lowest;
  double share = 2;
  for (int attempt = 0; attempt < 3000 && !testing::Test::HasFailure(); ++attempt) {
    std::vector<double> points = lowest;
    if (attempt < 200 || points.empty()) {
      const auto centre = model.first_centre + random.below(model.end_centre - model.first_centre);
      const double height = random.uniform(1, 10);
      points = noise_row(model.points, random.bits());
      for (int i = 0; i < model.points; ++i) {
        points[i] = 1 + (points[i] - 1) / std::sqrt(model.group) +
                    height * model.weights[std::abs(i - centre)];
      }
    } else {
      for (int change = 0; change < 3; ++change) {
        double& point = points[random.below(model.points)];
        point = std::max(point + random.uniform(-0.7, 0.7), 0.0);
      }
    }
    if (const double found = trial.share_of(points); found < share) {
      share = found;
      lowest = points;
    }
  }
  return share;
}

TEST(GaussianBound, HoldsForInjectedAndAdversarialFits) {
  synth::Random random(1);
  for (const auto& [points, group, degrees] :
       {std::tuple{64, 1, 0.43}, {64, 8, 0.43}, {64, 2, 0.25}, {37, 3, 1.0}}) {
    WorkunitHeader header = small_header(synth::Motion::drifting, 16 * points * group, 16);
    header.true_angle_range = degrees;
    header.analysis.gauss_pot_length = points;
    header.analysis.gauss_power_thresh = 1;
    for (const float bar : {-11.F, 0.F, std::numeric_limits<float>::infinity()}) {
      const BoundTrial trial(header, bar);
      const double share = lowest_share_found(trial, random);
      RecordProperty(testing::PrintToString(std::tuple(points, group, bar)),
                     std::to_string(share / trial.least_share()));
      EXPECT_LT(share, 1) << "no fit mattered";
      const double of_noise = (4 * trial.model().half_width + 1.0) / points;
      EXPECT_GT(trial.least_share(), bar < 0 ? 0 : of_noise) << "the bound clears nothing";
    }
  }
}

}  // namespace
}  // namespace starsieve
