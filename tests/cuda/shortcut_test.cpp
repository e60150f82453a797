// The ladder and the shared waterfall lose nothing, pass little, and are left when they should be.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/judge/tally.h"
#include "engine/plan/shortcuts/coarse_rates.h"
#include "engine/synth/inject.h"
#include "tests/cuda/kernels_fixture.h"

namespace starsieve::gpu {
namespace {

// These take too many steps for the sanitizers, so scripts/check-kernels leaves them out.
class Trials : public Kernels {};

// Under bars this low, noise goes down every branch of the shortcuts' kernels.
TEST_F(Kernels, FindTheBestSpikeThroughEachShortcut) {
  const std::pair<WorkunitHeader, const char*> cases[] = {
      {climbing_header(48), "coarse autocorrelations"},
      {sharing_header(synth::Motion::drifting, 12), "interpolation"},
      {sharing_header(synth::Motion::tracking, 12), "interpolation"}};
  for (const auto& [header, stage] : cases) {
    const SearchInput input = noise_input(header);
    Search exact;
    exact.run(input, *make_exact_screen(input, 1));
    Batch batch = whole_schedule(input);
    const float exact_best = bars_of(input.plan, exact.state).spike;
    batch.bars = {exact_best - 0.1F, 9, 0.6F, -9, true};
    float best = 0;
    for (const Candidate& candidate : screen_once(input, batch)) {
      if (candidate.id.kind == Kind::spike) best = std::max(best, candidate.estimate);
    }
    EXPECT_NEAR(best, exact_best, 0.01) << stage;
    EXPECT_GT(uses[stage], 0) << stage;
    EXPECT_GT(uses["suspects"], 0) << stage;
  }
}

// Each signal has a spectrum to itself, and is put where it is hardest to see from the rungs. It is
// then judged, and the bar is set just under it. --gtest_random_seed=N tries others.
TEST_F(Trials, ClimbToSignalsBetweenRungs) {
  const WorkunitHeader header = climbing_header(130);
  const SearchPlan plan(header);
  const std::vector<RateRun> runs = make_rate_runs(plan);
  constexpr int kTrials = 6;
  for (int trial = 0; trial < kTrials; ++trial) {
    const int seed = testing::GTEST_FLAG(random_seed) * kTrials + trial;
    SCOPED_TRACE(seed);
    synth::Random random(seed);
    const Kind kind = trial % 3 == 0 ? Kind::autocorr : Kind::spike;
    const RateRun& run = runs[(trial % 3 == 2 ? 0 : 2) + trial % 2];
    std::vector<Sample> samples = synth::make_noise(header.nsamples, seed);
    std::vector<RowId> rows;
    for (std::uint32_t t = 0; std::cmp_less(t, plan.of_length(run.length).spectra); ++t) {
      const int worst = kind == Kind::spike ? 23 : 11 + 24 * static_cast<int>(random.below(5));
      const std::uint32_t step = run.steps[t % 2 == 0 ? worst : random.below(run.steps.size())];
      synth::inject(plan,
                    {.kind = kind,
                     .power = 20,
                     .fft_len = run.length,
                     .offset = header.sample_rate * (t == 1 ? 0.4999 : random.uniform(-0.5, 0.5)),
                     .drift = plan.chirp_rate(plan.schedule.steps[step]),
                     .time = (t + 0.5) * run.length / header.sample_rate,
                     .delay = random.uniform(0.2, 0.499) * run.length / header.sample_rate},
                    samples);
      rows.push_back({step, t, kind});
    }
    const SearchInput input(header, samples);
    Batch batch = whole_schedule(input);
    float& bar = kind == Kind::spike ? batch.bars.spike : batch.bars.autocorr;
    for (const RowId& row : rows) bar = std::min<float>(bar, judge_row(input, row).measure);
    ASSERT_GT(bar, 15);

    WorkunitHeader lowered = header;
    (kind == Kind::spike ? lowered.analysis.spike_thresh : lowered.analysis.autocorr_thresh) = bar;
    const std::vector<Candidate> found = screen_once({lowered, samples}, batch);
    for (const RowId& row : rows) {
      EXPECT_TRUE(std::any_of(found.begin(), found.end(),
                              [&](const Candidate& c) { return c.id == row && c.may_report; }))
          << name_of(kind) << " in row " << row.row << " of step " << row.step;
    }
    EXPECT_GT(uses["coarse spikes"], 0);
    EXPECT_GT(uses["coarse autocorrelations"], 0);
    EXPECT_GT(uses["suspects"], 0);
  }
}

TEST_F(Trials, ClimbPastNearlyAllNoiseAndKeepItsBests) {
  const SearchInput input = noise_input(climbing_header(250));
  screen_once(input, whole_schedule(input));
  EXPECT_LT(uses["suspects"], input.plan.schedule.steps.size() / 50);
  EXPECT_EQ(uses["safe path"], 0);

  WorkunitHeader header = input.plan.header;
  header.analysis.spike_thresh = 13;
  header.analysis.autocorr_thresh = 8.5;
  const Search search = search_as_the_judge_does(noise_input(header, 2));
  EXPECT_GT(search.state.reported[Kind::spike], 0);
  EXPECT_GT(search.state.reported[Kind::autocorr], 0);
  EXPECT_GT(uses["coarse autocorrelations"], 0);
  search_as_the_judge_does(input);
  EXPECT_GT(uses["coarse autocorrelations"], 0);
}

TEST_F(Trials, LeaveTheLadderWhereDataAreUnlikeNoise) {
  const WorkunitHeader header = climbing_header(110);
  const SearchPlan plan(header);
  std::vector<Sample> samples = synth::make_noise(header.nsamples, 7);
  const double drift = plan.chirp_rate(plan.schedule.steps[200]);
  synth::inject(plan, {.power = 300, .fft_len = 4096, .offset = 9, .drift = drift}, samples);
  search_as_the_judge_does({header, samples});
  EXPECT_GT(uses["safe path"], 0);

  std::fill_n(samples.begin(), 4000, Sample());
  const SearchInput burst(header, samples);
  Batch batch = whole_schedule(burst);
  batch.end_step = 200;
  screen_once(burst, batch);
  EXPECT_EQ(uses["half-bin spectra"], 0);
}

// What decides whether a row matters.
enum class Hurdle { spike, triplet, pulse, gaussian_peak, gaussian_score };

double height_at(Hurdle hurdle, const SearchInput& input, const RowId& id) {
  const JudgedRow judged = judge_row(input, id);
  double height = -kInfinity;
  if (hurdle == Hurdle::gaussian_score) {
    for (const Detection& fit : judged.detections) height = std::max<double>(height, fit.score);
  } else if (hurdle == Hurdle::triplet) {
    // There is one segment, and its three highest values are the triplet.
    const int bin = static_cast<int>(id.row);
    Waterfall waterfall(input);
    waterfall.start_step(input.plan.schedule.steps[id.step], std::span(&bin, 1));
    std::vector<double> values(waterfall.series(bin).begin(), waterfall.series(bin).end());
    std::ranges::sort(values, std::greater());
    height = values[2] / mean_of(values);
  } else {
    height = judged.measure;
  }
  return height;
}

void set_hurdle(Hurdle hurdle, float height, AnalysisSettings& settings, Bars& bars) {
  if (hurdle == Hurdle::spike) bars.spike = height;
  if (hurdle == Hurdle::triplet) settings.triplet_thresh = height;
  if (hurdle == Hurdle::pulse) bars.pulse = height;
  if (hurdle == Hurdle::gaussian_score) bars.gaussian = height;
  if (hurdle == Hurdle::gaussian_peak) {
    settings.gauss_peak_power_thresh = height;
    settings.gauss_null_chi_sq_thresh = 1;
    settings.gauss_chi_sq_thresh = 10;
  }
}

// The signal's best step is judged, and the hurdle is set a ten-thousandth under it, which is far
// less than the error of interpolating. --gtest_random_seed=N tries others.
TEST_F(Trials, ShareAWaterfallAndMissNothingJustOverAHurdle) {
  const std::tuple<Hurdle, Kind, double> cases[] = {{Hurdle::spike, Kind::spike, 18},
                                                    {Hurdle::triplet, Kind::triplet, 10},
                                                    {Hurdle::pulse, Kind::pulse, 0},
                                                    {Hurdle::gaussian_peak, Kind::gaussian, 3},
                                                    {Hurdle::gaussian_score, Kind::gaussian, 2.8}};
  constexpr int kTrials = 20;
  int tried = 0;
  for (int trial = 0; trial < kTrials; ++trial) {
    const auto [hurdle, kind, power] = cases[trial % std::size(cases)];
    const int seed = testing::GTEST_FLAG(random_seed) * kTrials + trial;
    SCOPED_TRACE(testing::Message() << name_of(kind) << ", seed " << seed);
    synth::Random random(seed);
    WorkunitHeader header = sharing_header(
        kind == Kind::gaussian ? synth::Motion::drifting : synth::Motion::tracking, 12);
    if (kind != Kind::pulse) header.analysis.pulse_thresh = 200;  // nothing is folded
    header.analysis.gauss_peak_power_thresh = 4.5;
    const SearchPlan plan(header);
    const RateRun run = make_rate_runs(plan)[random.below(2)];
    const std::uint32_t bin = 1 + random.below(kShortestShared - 1);
    synth::Injection signal = {
        .kind = kind,
        .power = power,
        .fft_len = run.length,
        .offset = header.sample_rate * std::remainder(1.0 * bin / run.length, 1),
        .drift = plan.chirp_rate(plan.schedule.steps[run.steps[random.below(run.steps.size())]])};
    if (kind == Kind::pulse) signal.power = 0.95 * synth::threshold_power(plan, signal);
    std::vector<Sample> samples = synth::make_noise(header.nsamples, seed);
    const double time = synth::inject(plan, signal, samples).time.value_or(0);
    const SearchInput input(header, samples);

    const auto t = static_cast<std::uint32_t>(time * header.sample_rate / run.length);
    std::pair<double, RowId> best = {-kInfinity, {}};
    for (std::uint32_t step = 0; step < plan.schedule.steps.size(); ++step) {
      const RowId id = {step, kind == Kind::spike ? t : bin, kind};
      best = std::max(best, {height_at(hurdle, input, id), id});
    }
    Batch batch = whole_schedule(input);
    const double height =
        std::min(best.first - 1e-4 * std::abs(best.first), kind == Kind::pulse ? 1.0 : best.first);
    set_hurdle(hurdle, static_cast<float>(height), header.analysis, batch.bars);
    const SearchInput hurdled(header, samples);
    // Noise can leave a Gaussian on the wrong side of a chi-square's threshold.
    const auto clears = [&, by_peak = hurdle == Hurdle::gaussian_peak](const Detection& fit) {
      return by_peak ? fit.reported : fit.score > height;
    };
    if (kind == Kind::gaussian &&
        std::ranges::none_of(judge_row(hurdled, best.second).detections, clears)) {
      continue;
    }
    ++tried;
    const std::vector<Candidate> found = screen_once(hurdled, batch);
    EXPECT_TRUE(
        std::ranges::any_of(found, [&](const Candidate& c) { return c.id == best.second; }));
    EXPECT_GT(uses["interpolation"], 0);
  }
  EXPECT_GE(tried, kTrials - 6);
}

TEST_F(Trials, ShareAWaterfallAndPassLittleNoise) {
  for (const synth::Motion motion : {synth::Motion::drifting, synth::Motion::tracking}) {
    WorkunitHeader header = sharing_header(motion, 128);
    header.analysis.triplet_thresh = 6.5;
    const SearchInput input = noise_input(header);
    const Search search = search_as_the_judge_does(input);
    EXPECT_GT(uses["interpolation"], 0);

    Batch batch = whole_schedule(input);
    batch.bars = bars_of(input.plan, search.state);
    screen_once(input, batch);
    EXPECT_GT(uses["suspects"], 0);
    EXPECT_LT(uses["suspects"] + uses["safe path"], input.plan.schedule.steps.size() / 10);
  }
}

TEST_F(Trials, LeaveTheSharedWaterfallWhereDataAreUnlikeNoise) {
  const WorkunitHeader header = sharing_header(synth::Motion::tracking, 32);
  const SearchPlan plan(header);
  const std::vector<Sample> noise = synth::make_noise(header.nsamples, 7);
  std::vector<Sample> samples = noise;
  synth::inject(plan, {.power = 200, .fft_len = kShortestShared, .offset = 9}, samples);
  const SearchInput tone(header, samples);
  screen_once(tone, whole_schedule(tone));
  EXPECT_GT(uses["interpolation"], 0);
  EXPECT_EQ(uses["suspects"] + uses["safe path"], plan.schedule.steps.size() - 1);
  search_as_the_judge_does(tone);

  for (const float gain : {0.0F, 5.0F}) {
    samples = noise;
    for (int n = 4000; n < 5000; ++n) samples[n] *= gain;
    const SearchInput uneven(header, samples);
    screen_once(uneven, whole_schedule(uneven));
    EXPECT_EQ(uses["interpolation"], 0) << gain;
  }
}

}  // namespace
}  // namespace starsieve::gpu
