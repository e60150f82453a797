#include <gtest/gtest.h>

#include "engine/base/gamma.h"
#include "tests/engine/judge/rows.h"
#include "tests/engine/small_header.h"

namespace starsieve {
namespace {

// 64 points of 4 values, with sigma 3.
struct Gaussians : testing::Test {
  Gaussians() { header.true_angle_range = header.beam_width / 2.35482 / 3 * 64; }

  static double weight(int d) { return std::exp(-0.693 * d * d / 9); }

  static std::vector<double> bell(int centre, double height) {
    std::vector<double> points(64);
    for (int i = 0; i < 64; ++i) points[i] = 1 + height * weight(i - centre);
    return points;
  }

  std::vector<Detection> fits_to(const std::vector<double>& points, bool fitted_before) {
    std::vector<double> series;
    for (const double point : points) series.insert(series.end(), {0, point, 4 * point, point});
    FirstStep step(header, {.gaussian_fitted = fitted_before});
    find_gaussians(step.findings, 1, series);
    fitted = step.findings.gaussian_fitted;
    return step.findings.detections;
  }

  WorkunitHeader header = small_header(synth::Motion::drifting, 4096, 16);
  bool fitted = false;
};

TEST_F(Gaussians, HaveTheMeasuresOfTheRule) {
  std::vector<double> g = bell(40, 6);
  for (int i = 0; i < 64; ++i) g[i] += 0.5 * std::sin(i * i);
  std::vector<Detection> fits = fits_to(g, true);
  std::erase_if(fits, [](const Detection& fit) { return !fit.reported; });
  const double mean = mean_of(g);
  for (double& point : g) point /= mean;

  auto next = fits.begin();
  for (int c = 3; c < 61; ++c) {
    double floor = 0;
    for (int i = 0; i < 64; ++i) floor += std::abs(i - c) > 6 ? g[i] / 51 : 0;
    double peak = 0;
    const double weights = 1 + 2 * (weight(1) + weight(2) + weight(3));
    for (int d = -3; d <= 3; ++d) peak += (g[c + d] - floor) * weight(d) / weights;
    double chisqr = 0;
    double null_chisqr = 0;
    for (int i = 0; i < 64; ++i) {
      const double model = 1 + peak * weight(i - c) / floor;
      chisqr += std::pow(g[i] / floor - model, 2) / (2 * std::sqrt(model - 1) + 1) / 16;
      null_chisqr += std::pow(g[i] / floor - 1, 2) / (2 * std::sqrt(model - 1) + 1) / 16;
    }
    if (peak < 3.2 * floor || chisqr > 1.42 || null_chisqr < 2.25570726) continue;

    ASSERT_NE(next, fits.end());
    const auto& [fit, score, reported, step, row] = *next++;
    EXPECT_NEAR((fit.time - header.time_recorded_jd) * 86400 / 107.3741824 * 64, c + 0.5, 1e-3);
    for (int i = 0; i < 64; ++i) EXPECT_EQ(fit.pot.at(i), std::lround(g[i] * 255 / max_of(g)));
    EXPECT_FLOAT_EQ(fit.mean_power, floor);
    EXPECT_FLOAT_EQ(fit.peak_power, peak);
    EXPECT_FLOAT_EQ(fit.max_power, max_of(g));
    EXPECT_EQ(fit.sigma, 3);
    EXPECT_NEAR(fit.chisqr, chisqr, 1e-5);
    EXPECT_NEAR(fit.null_chisqr, null_chisqr, 1e-5);
    EXPECT_NEAR(score,
                log_gamma_q(31, std::max(chisqr * 32, 32.0)) - log_gamma_q(31.5, null_chisqr * 32) -
                    log_gamma_q(31, 1.42 * 32) + log_gamma_q(31.5, 2.25570726 * 32),
                1e-3);
  }
  EXPECT_EQ(next, fits.end());
  EXPECT_GT(fits.size(), 1U);
}

TEST_F(Gaussians, NeedOnePointAboveThePowerThreshold) {
  EXPECT_TRUE(fits_to(bell(40, 2), false).empty());
  EXPECT_FALSE(fitted);
}

TEST_F(Gaussians, NeedTheShape) {
  std::vector<double> g = bell(40, 6);
  g[10] = 12;
  EXPECT_TRUE(fits_to(g, true).empty());
}

TEST_F(Gaussians, ThatAreWeakAreFittedOnlyOnceInASearch) {
  header.analysis.gauss_power_thresh = 1;
  header.analysis.gauss_null_chi_sq_thresh = 1;
  const std::vector<Detection> first = fits_to(bell(3, 1), false);
  EXPECT_EQ(first.size(), 1U);
  EXPECT_TRUE(fitted);
  EXPECT_TRUE(fits_to(bell(3, 1), true).empty());
}

TEST_F(Gaussians, AreHiddenByABrighterBurstOnceAFitHasBeenMade) {
  header.analysis.gauss_chi_sq_thresh = 100;
  std::vector<double> g = bell(40, 6);
  std::fill_n(g.begin(), 7, 0);
  g[0] = 21;
  const std::vector<Detection> fits = fits_to(g, false);
  EXPECT_TRUE(std::any_of(fits.begin(), fits.end(), [](const auto& fit) { return fit.reported; }));
  EXPECT_TRUE(fits_to(g, true).empty());
}

TEST_F(Gaussians, WithNoFloorAreSkipped) {
  std::vector<double> g(64);
  EXPECT_TRUE(fits_to(g, false).empty());
  g[30] = 1;
  EXPECT_TRUE(fits_to(g, true).empty());
}

TEST_F(Gaussians, TakeANullThresholdOfZeroFor189) {
  header.analysis.gauss_null_chi_sq_thresh = 0;
  EXPECT_NEAR(SearchPlan(header).of_length(16).gaussian.null_score(1.89), 0, 1e-12);
}

TEST_F(Gaussians, AreNotSoughtWithoutCentres) {
  header.analysis.pot_t_offset = 11;
  EXPECT_FALSE(SearchPlan(header).of_length(16).gaussians);
}

}  // namespace
}  // namespace starsieve
