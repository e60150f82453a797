#include "engine/cpu/series_checks.h"

#include "engine/judge/finders.h"
#include "tests/engine/cpu/rig.h"
#include "tests/engine/cpu/strips.h"
#include "tests/engine/cpu/targets.h"
#include "tests/engine/small_header.h"

namespace starsieve::cpu {
namespace {

// A series of noise, measured again and again with an interpolation's error. It is given to the
// checks as floats, so faint that they allow for just that error.
class BlurredSeries {
 public:
  static constexpr int kLength = 16;

  static WorkunitHeader header_for(int spectra) {
    return small_header(synth::Motion::drifting, kLength * spectra, kLength);
  }

  explicit BlurredSeries(int spectra) : BlurredSeries(header_for(spectra)) {}
  explicit BlurredSeries(const WorkunitHeader& header)
      : rig(header, {}), shape(rig.plan.of_length(kLength)), truth(shape.spectra) {
    for (double& power : truth) power = std::norm(random_.noise());
  }

  template <typename Check>
  std::vector<Candidate> screen(const Bars& bars, Check check) {
    const float error = PowerError::of_floats(rig.tables.rows(kLength).loudest).amplitude;
    const float scale = error / PowerError::of_taps(kWaterfallTaps.error, 1, 16).amplitude;
    std::vector<float> floats;
    for (const double power : truth) {
      floats.push_back(
          std::norm(scale * std::sqrt(static_cast<float>(power)) + error * random_.noise()));
    }
    Series series(rig.context);
    series.load({.first_bin = 1, .error = {}, .floats = floats.data(), .stride = 1}, 0);
    rig.nominations.start(bars);
    check(rig.context, series);
    return rig.nominations.finish();
  }

  // Gives these values of the first segment that many of its means between them.
  void plant(const std::vector<int>& rows, double means) {
    for (const int row : rows) truth[row] = 0;
    const double total =
        means / (shape.segments.length - means) * shape.segments.length * first_segment().mean;
    for (const int row : rows) truth[row] = total / static_cast<double>(rows.size());
  }

  Segment first_segment() const {
    const auto values = std::span(truth).first(shape.segments.length);
    return {1, 0, values, mean_of(values)};
  }

  Rig rig;
  const LengthPlan& shape;
  std::vector<double> truth;

 private:
  synth::Random random_{1};
};

// Adds a bell that is only just high enough to be reported, and returns its best score.
float add_faintest_bell(BlurredSeries& series) {
  const GaussianModel& model = series.shape.gaussian;
  SearchState state;
  state.gaussian_fitted = true;
  for (int raised = 0; raised < 1500; ++raised) {
    for (int t = 0; t < series.shape.spectra; ++t) {
      series.truth[t] += 0.02 * model.weights[std::abs(t / model.group - 30)];
    }
    StepFindings findings(series.rig.plan, 0, state);
    find_gaussians(findings, 1, series.truth);
    float score = kNoScore;
    for (const Detection& fit : findings.detections) score = std::max(score, fit.score);
    if (findings.reported() > 0) return score;
  }
  return kNoScore;
}

TEST(GaussianCheck, StandsSixSigmasAboveTheJudgesScore) {
  for (const int spectra : {64, 128, 256}) {
    BlurredSeries series(spectra);
    const float score = add_faintest_bell(series);
    ASSERT_GT(score, kLowestGaussianScore) << spectra;
    Moments headroom;
    for (int trial = 0; trial < 300; ++trial) {
      const auto found =
          series.screen({.gaussian = score, .gaussian_fitted = true}, check_gaussians);
      ASSERT_EQ(found.size(), 1U);
      ASSERT_TRUE(found[0].may_report);
      headroom.add(found[0].ceiling - score);
    }
    expect_six_sigmas_of_headroom(fmt::format("{} spectra, score {:.3g}", spectra, score),
                                  headroom);
  }
}

TEST(GaussianCheck, NominatesABellThatIsOnlyJustHighEnough) {
  BlurredSeries first(64);
  ASSERT_GT(add_faintest_bell(first), kLowestGaussianScore);
  WorkunitHeader header = BlurredSeries::header_for(64);
  header.analysis.gauss_peak_power_thresh = gaussian_contrast(first.shape.gaussian, first.truth);
  header.analysis.gauss_chi_sq_thresh = 10;
  header.analysis.gauss_null_chi_sq_thresh = 1;
  BlurredSeries series(header);
  series.truth = first.truth;
  const Bars bars{.gaussian = std::numeric_limits<float>::infinity(), .gaussian_fitted = true};
  for (int trial = 0; trial < 100; ++trial) {
    ASSERT_EQ(series.screen(bars, check_gaussians).size(), 1U);
  }
}

TEST(GaussianCheck, ClearsNoise) {
  BlurredSeries series(64);
  EXPECT_TRUE(series.screen({.gaussian = 0, .gaussian_fitted = true}, check_gaussians).empty());
}

TEST(TripletCheck, NominatesOneAtTheThresholdAndNotOneWellUnderIt) {
  BlurredSeries series(1024);
  for (const std::vector<int>& rows : {std::vector{0, 2, 4}, {5, 20, 36}, {5, 21, 36}}) {
    for (const double share : {1.0, 0.9}) {
      series.plant(rows, 3 * share * series.rig.plan.header.analysis.triplet_thresh);
      for (int trial = 0; trial < 50; ++trial) {
        ASSERT_EQ(series.screen({}, check_triplets).size(), share == 1 ? 1U : 0U);
      }
    }
    series.plant(rows, 3);
  }
}

TEST(PulseCheck, StandsSixSigmasAboveTheJudgesScoreAndNarrowsTheFocus) {
  for (const int depth : {0, 2}) {
    BlurredSeries series(1024);
    const FoldFamily& family = series.shape.folds.families[0];
    const int p = family.top - 5;
    series.plant(rows_of_fold(family, p, depth, 1),
                 1.0001 * series.shape.folds.levels(family, p)[depth]);
    StepFindings findings(series.rig.plan, 0, {});
    const double score = find_pulse(findings, series.first_segment(), {}, series.rig.control);
    const auto check = [&](const Context& context, Series& loaded) {
      const std::array suspects = {FoldSuspect{0, 0, 0, family.bottom + 1, family.top}};
      Buffer<float> scratch;
      check_pulses(context, loaded, suspects, scratch);
    };
    Moments headroom;
    for (int trial = 0; trial < 300; ++trial) {
      const std::vector<Candidate> found = series.screen({.pulse = 1}, check);
      ASSERT_EQ(found.size(), 1U);
      ASSERT_TRUE(found[0].may_report);
      ASSERT_TRUE(found[0].focus.lowest_p <= p && p <= found[0].focus.highest_p);
      ASSERT_LT(found[0].focus.highest_p - found[0].focus.lowest_p, 3);
      headroom.add(found[0].ceiling - score);
    }
    expect_six_sigmas_of_headroom(fmt::format("depth {}", depth), headroom);
  }
}

}  // namespace
}  // namespace starsieve::cpu
