#include "engine/cpu/kernels/bell_fit.h"

#include "engine/plan/margins.h"
#include "engine/synth/noise.h"
#include "tests/engine/cpu/targets.h"
#include "tests/engine/small_header.h"

namespace starsieve::cpu {
namespace {

struct PlainFit {
  PlainFit(const GaussianModel& model, const std::vector<double>& points, int centre) {
    const auto distance = [&](int i) { return std::abs(i - centre); };
    for (int i = 0; i < model.points; ++i) {
      if (distance(i) > 2 * model.half_width) floor += points[i], ++outside;
    }
    floor /= outside;
    for (int i = 0; i < model.points; ++i) {
      if (distance(i) > model.half_width) continue;
      height += (points[i] / floor - 1) * model.weights[distance(i)] * model.peak_scale;
    }
    for (int i = 0; i < model.points; ++i) {
      const double bell = height * model.weights[distance(i)];
      const double seen = points[i] / floor - 1;
      const double scale = 1.0 * model.group / model.points / (2 * std::sqrt(bell) + 1);
      chi_squares[0] += scale * (seen - bell) * (seen - bell);
      chi_squares[1] += scale * seen * seen;
    }
  }

  double floor = 0;
  int outside = 0;
  double height = 0;
  std::array<double, 2> chi_squares{};
};

// By moving one point at a time. An error as large as the floor's amplitude gives a point P a
// variance of 2 · P · floor / group.
std::array<double, 2> plain_slopes(const GaussianModel& model, std::vector<double> points,
                                   int centre) {
  constexpr double kStep = 1e-7;
  const PlainFit fit(model, points, centre);
  std::array<double, 2> variances{};
  for (double& point : points) {
    point += kStep;
    const PlainFit moved(model, points, centre);
    point -= kStep;
    for (const int k : {0, 1}) {
      const double slope = (moved.chi_squares[k] - fit.chi_squares[k]) / kStep;
      variances[k] += slope * slope * 2 * point * fit.floor / model.group;
    }
  }
  return {std::sqrt(variances[0]), std::sqrt(variances[1])};
}

TEST(BellFit, GivesTheChiSquaresOfTheRuleAndTheirSlopes) {
  constexpr double kTolerance = kFloatMargin / 100;
  synth::Random random(1);
  for (const auto& [count, group] : {std::pair{64, 1}, {64, 8}, {37, 3}, {17, 1}}) {
    WorkunitHeader header = small_header(synth::Motion::drifting, 16 * count * group, 16);
    header.analysis.gauss_pot_length = count;
    const GaussianModel model = SearchPlan(header).of_length(16).gaussian;
    const BellTables tables(model);
    for (const int centre : {model.first_centre, count / 2, model.end_centre - 1}) {
      std::vector<double> points(count);
      std::vector<float> floats(count + kBlock, 1e30F);
      for (int i = 0; i < count; ++i) {
        floats[i] =
            std::norm(random.noise()) + static_cast<float>(5 * model.weights[std::abs(i - centre)]);
        points[i] = floats[i];
      }
      const PlainFit plain(model, points, centre);
      const std::array<double, 2> slopes = plain_slopes(model, points, centre);
      on_each_target([&] {
        const auto floor = static_cast<float>(plain.floor);
        const float height = bell_height(tables, floats.data(), centre, floor);
        EXPECT_NEAR(height / plain.height, 1, kTolerance);
        const BellFit fit = fit_bell(tables, floats.data(), centre, floor, plain.outside, height);
        EXPECT_NEAR(fit.shape.value / plain.chi_squares[0], 1, kTolerance);
        EXPECT_NEAR(fit.null.value / plain.chi_squares[1], 1, kTolerance);
        EXPECT_NEAR(fit.shape.slope / slopes[0], 1, kTolerance);
        EXPECT_NEAR(fit.null.slope / slopes[1], 1, kTolerance);
      });
    }
  }
}

}  // namespace
}  // namespace starsieve::cpu
