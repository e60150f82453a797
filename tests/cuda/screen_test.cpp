// The kernels against the judge. These run in the emulator, under its sanitizers, and on real
// cards.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <tuple>
#include <utility>

#include "engine/judge/tally.h"
#include "engine/plan/margins.h"
#include "engine/synth/inject.h"
#include "tests/cuda/kernels_fixture.h"

namespace starsieve::gpu {
namespace {

using synth::Motion;

// So low that noise reports every kind, and many rows lie close to each threshold.
void lower_thresholds(AnalysisSettings& settings) {
  settings.spike_thresh = 8;
  settings.autocorr_thresh = 4.5;
  settings.pulse_thresh = 6;
  settings.triplet_thresh = 3.8;
  settings.triplet_max = 300;
  settings.gauss_power_thresh = 2;
  settings.gauss_peak_power_thresh = 0.9;
  settings.gauss_null_chi_sq_thresh = 1.2;
}

// Adds `power` times that of the noise to one bin of spectrum `t`.
void add_flash(std::vector<Sample>& samples, int length, std::uint32_t bin, int t, double power) {
  double noise = 0;
  for (const Sample sample : samples) noise += std::norm(sample);
  const double amplitude = std::sqrt(power * noise / std::ssize(samples) / length);
  for (int n = 0; n < length; ++n) {
    samples[t * length + n] +=
        Sample(std::polar(amplitude, -2 * std::numbers::pi * bin * n / length));
  }
}

TEST_F(Kernels, MeasureTheFirstAndLastRowOfEveryKindWellWithinTheMargin) {
  WorkunitHeader header = unchirped(Motion::drifting, 8192, 8 + 32 + 128 + 4096);
  header.analysis.autocorr_fftlen = 4096;
  // One step each way, at a rate that turns the last sample some 10^5 times.
  header.analysis.chirp_resolution *= 1e5;
  add_chirps(header, 1);
  const SearchInput input = noise_input(header);
  Batch batch = whole_schedule(input);
  for (const Candidate& all : every_row(input.plan, batch)) {
    const Kind kind = all.id.kind;
    const int end = input.plan.of(input.plan.schedule.steps[all.id.step]).end_row(kind);
    for (const std::uint32_t row : {LengthPlan::first_row(kind), end - 1}) {
      batch.probes.push_back({all.id.step, row, kind});
    }
  }
  const std::vector<Candidate> candidates = screen_once(input, batch);

  PerKind<int> measured{};
  for (const Candidate& candidate : candidates) {
    if (std::count(batch.probes.begin(), batch.probes.end(), candidate.id) == 0) continue;
    const double measure = judge_row(input, candidate.id).measure;
    EXPECT_NEAR(candidate.estimate, measure, kFloatMargin / 10 * std::max(measure, 1.0))
        << name_of(candidate.id.kind) << " of step " << candidate.id.step;
    ++measured[candidate.id.kind];
  }
  EXPECT_EQ(std::accumulate(measured.begin(), measured.end(), 0), std::ssize(batch.probes));
  for (const Kind kind : kKinds) EXPECT_GT(measured[kind], 0) << name_of(kind);
  EXPECT_NE(input.plan.schedule.steps.back().chirp_index, 0);
}

TEST_F(Kernels, NominateLittleButTheRowsThatReport) {
  WorkunitHeader header = unchirped(Motion::drifting, 16384, 16 + 64 + 256 + 2048);
  lower_thresholds(header.analysis);
  const SearchInput input = noise_input(header);
  PerKind<int> nominated{};
  PerKind<int> reporting{};
  for (const Candidate& candidate : screen_once(input, whole_schedule(input))) {
    const std::vector<Detection> found = judge_row(input, candidate.id).detections;
    ++nominated[candidate.id.kind];
    reporting[candidate.id.kind] +=
        std::any_of(found.begin(), found.end(), [](const Detection& d) { return d.reported; });
  }
  for (const Kind kind : kKinds) {
    EXPECT_GT(reporting[kind], 0) << name_of(kind);
    EXPECT_LE(nominated[kind], 1.5 * reporting[kind] + 1) << name_of(kind);
  }
  search_as_the_judge_does(input);
}

TEST_F(Kernels, RaiseTheirOwnBars) {
  const SearchInput input = noise_input(unchirped(Motion::tracking, 16384, 32 + 64 + 2048));
  Batch batch = whole_schedule(input);
  batch.bars = {};
  PerKind<int> nominated{};
  for (const Candidate& candidate : screen_once(input, batch)) ++nominated[candidate.id.kind];
  for (const Kind kind : {Kind::spike, Kind::autocorr, Kind::pulse}) {
    EXPECT_GE(nominated[kind], 1) << name_of(kind);
    EXPECT_LE(nominated[kind], 3) << name_of(kind);
  }
}

// Nearly every series of noise could make the search's first fit, but only the earliest does.
TEST_F(Kernels, NominateFewSeriesForTheFirstFit) {
  const SearchInput input = noise_input(unchirped(Motion::drifting, 32768, 256 + 512));
  Batch batch = whole_schedule(input);
  batch.bars = bars_of(input.plan, {});
  const auto is_gaussian = [](const Candidate& c) { return c.id.kind == Kind::gaussian; };
  const auto nominated = std::ranges::count_if(screen_once(input, batch), is_gaussian);
  EXPECT_GE(nominated, 1);
  EXPECT_LE(nominated, (256 + 512) / 20);
  EXPECT_TRUE(search_as_the_judge_does(input).state.gaussian_fitted);
}

TEST_F(Kernels, GiveEveryGaussianAboveTheBarACloseCeiling) {
  WorkunitHeader header = unchirped(Motion::drifting, 16384, 256);
  header.analysis.gauss_null_chi_sq_thresh = 1.5;
  header.analysis.gauss_peak_power_thresh = 4.5;
  const SearchPlan plan(header);
  std::vector<Sample> samples = synth::make_noise(header.nsamples, 1);
  for (int i = 0; i < 40; ++i) {
    const double offset = header.sample_rate * (6 * i - 121) / 256;
    synth::inject(plan, {Kind::gaussian, 1.6 + 0.06 * i, 256, offset}, samples);
  }
  const SearchInput input(header, samples);
  for (const float bar : {-12.0F, -6.0F, -3.0F, 0.0F}) {
    Batch batch = whole_schedule(input);
    batch.bars.gaussian = bar;
    std::vector<float> ceilings(256, bar);
    for (const Candidate& candidate : screen_once(input, batch)) {
      if (candidate.id.kind == Kind::gaussian) ceilings[candidate.id.row] = candidate.ceiling;
    }
    int above = 0;
    for (std::uint32_t bin = 1; bin < 256; ++bin) {
      float score = bar;
      for (const Detection& fit : judge_row(input, {0, bin, Kind::gaussian}).detections) {
        score = std::max(score, fit.score);
      }
      EXPECT_GE(ceilings[bin], score) << "bin " << bin;
      if (score == bar) continue;
      ++above;
      EXPECT_LT(ceilings[bin], score + 1.5) << "bin " << bin;
    }
    EXPECT_GT(above, 0) << "bar " << bar;
  }
}

TEST_F(Kernels, FindWhatIsInjectedJustOverEachThreshold) {
  WorkunitHeader header = unchirped(Motion::drifting, 16384, 32 + 128 + 2048);
  header.analysis.gauss_null_chi_sq_thresh = 1.2;  // so that the peak decides
  add_chirps(header, 1);
  const SearchPlan plan(header);
  std::vector<Sample> samples = synth::make_noise(header.nsamples, 2);
  for (synth::Injection injection :
       {synth::Injection{.kind = Kind::gaussian, .fft_len = 128, .offset = 11},
        {.kind = Kind::pulse, .fft_len = 32, .offset = -29, .time = 20},
        {.kind = Kind::triplet, .fft_len = 32, .offset = 43, .time = 80},
        {.kind = Kind::autocorr, .time = 60},
        {.kind = Kind::spike, .fft_len = 2048, .offset = -60, .time = 100}}) {
    injection.power = synth::threshold_power(plan, injection) * 1.3;
    synth::inject(plan, injection, samples);
  }
  const Search search = search_as_the_judge_does({header, samples});
  for (const Kind kind : kKinds) EXPECT_GT(search.state.reported[kind], 0) << name_of(kind);
}

// At a threshold that about one segment in two passes, a fold that is missed shows.
TEST_F(Kernels, FoldSegmentsOfEveryDepth) {
  for (const int length : {17, 31, 32, 63, 100, 128, 255, 300, 777, 1500}) {
    SCOPED_TRACE(length);
    const int bins = length < 128 ? 128 : length < 500 ? 32 : 8;
    WorkunitHeader header = unchirped(Motion::tracking, length * bins + 3, bins);
    header.analysis.pulse_min = 3;
    header.analysis.pulse_thresh = length < 32 ? 1 : std::log(length) + 0.5;
    const Search search = search_as_the_judge_does(noise_input(header, length));
    EXPECT_GT(search.state.reported[Kind::pulse], 0);
  }
}

// A probe has to pass the sieve at every period, at a bar just under its own score, or the screen
// throws. Bytes round each value, and clip those above 12.75 means.
TEST_F(Kernels, SieveOutNoFoldThroughRoundingOrClipping) {
  constexpr int kBins = 32;
  constexpr std::uint32_t kBin = 3;
  for (const int length : {50, 600}) {
    for (const double flash : {0.0, 16.0, 60.0}) {
      SCOPED_TRACE(testing::Message() << length << " values, one of them " << flash);
      const WorkunitHeader header = unchirped(Motion::tracking, length * kBins, kBins);
      std::vector<Sample> samples = synth::make_noise(header.nsamples, length);
      add_flash(samples, kBins, kBin, 7, flash * length / std::max(length - flash, 10.0));
      const SearchInput input(header, samples);
      Batch batch = whole_schedule(input);
      const RowId probe = {0, kBin, Kind::pulse};
      batch.probes = {probe};
      const std::vector<Candidate> found = screen_once(input, batch);
      const auto answer = std::ranges::find(found, probe, &Candidate::id);
      ASSERT_NE(answer, found.end());
      EXPECT_NEAR(answer->estimate, judge_row(input, probe).measure, kFloatMargin);
    }
  }
}

// The gate on a short segment's surplus is tightest where little but the pulse is above the mean.
TEST_F(Kernels, FoldAShortSegmentWhosePulseIsJustOverTheBar) {
  constexpr int kBins = 64;
  constexpr std::uint32_t kBin = 5;
  for (const auto& [length, period, power] :
       {std::tuple{30, 10, 25}, {30, 6, 25}, {60, 10, 8}, {60, 6, 6}}) {
    SCOPED_TRACE(testing::Message() << length << " values, period " << period);
    const WorkunitHeader header = unchirped(Motion::tracking, length * kBins, kBins);
    std::vector<Sample> samples = synth::make_noise(header.nsamples, period);
    for (int t = 2; t < length; t += period) add_flash(samples, kBins, kBin, t, power);
    const SearchInput input(header, samples);
    const RowId row = {0, kBin, Kind::pulse};
    Batch batch = whole_schedule(input);
    batch.bars.pulse = static_cast<float>(judge_row(input, row).measure * (1 - 1e-4));
    ASSERT_NEAR(batch.bars.pulse, 0.75, 0.25);
    const std::vector<Candidate> found = screen_once(input, batch);
    EXPECT_NE(std::ranges::find(found, row, &Candidate::id), found.end());
  }
}

// Room for eight columns, for four, and for none.
TEST_F(Kernels, FoldLongSegmentsInAnyAmountOfSharedMemory) {
  constexpr int kLength = 2500;
  WorkunitHeader header = unchirped(Motion::tracking, 4 * kLength, 4);
  header.analysis.pulse_thresh = 7;
  const SearchInput input = noise_input(header);
  for (const int shared_bytes : {9 * kLength, 5 * kLength, 3 * kLength}) {
    card.shared_bytes = shared_bytes;
    EXPECT_GT(search_as_the_judge_does(input).state.reported[Kind::pulse], 0) << shared_bytes;
  }
}

TEST_F(Kernels, FindTripletsAmongAnyNumberOfHighValues) {
  for (const double threshold : {3.0, 5.0, 5.5}) {
    WorkunitHeader header = unchirped(Motion::tracking, 16384, 4 + 16 + (threshold < 4 ? 128 : 0));
    header.analysis.pulse_fft_max = 0;
    header.analysis.triplet_thresh = threshold;
    const Search search = search_as_the_judge_does(noise_input(header, 3));
    EXPECT_GT(search.state.reported[Kind::triplet], 0) << threshold;
  }
}

TEST_F(Kernels, SearchEveryLengthOfAnOddNumberOfSamples) {
  for (const std::int64_t autocorr_length : {4, 64, 2048}) {
    WorkunitHeader header = unchirped(Motion::drifting, 2048 + 333, 4095);
    lower_thresholds(header.analysis);
    header.analysis.spike_thresh = 1.9;
    header.analysis.autocorr_fftlen = autocorr_length;
    header.analysis.autocorr_min_delay_bins = autocorr_length / 3;
    header.analysis.autocorr_thresh = 0.5;
    const Search search = search_as_the_judge_does(noise_input(header, autocorr_length));
    for (const Kind kind : kKinds) EXPECT_GT(search.state.reported[kind], 0) << name_of(kind);
  }
}

TEST_F(Kernels, ShareALongSpectrumAmongWarps) {
  WorkunitHeader header = unchirped(Motion::tracking, 32768, 8192 + 32768);
  header.analysis.autocorr_fftlen = 8192;
  lower_thresholds(header.analysis);
  const Search search = search_as_the_judge_does(noise_input(header));
  EXPECT_GT(search.state.reported[Kind::spike], 0);
  EXPECT_GT(search.state.reported[Kind::autocorr], 0);
}

TEST_F(Kernels, FitGaussiansOfAnyWidthToAnyNumberOfPoints) {
  for (const auto& [points, beams] :
       {std::pair{7, 4.0}, {20, 9.0}, {64, 2.5}, {64, 90.0}, {300, 9.0}}) {
    WorkunitHeader header = unchirped(Motion::drifting, 8192, 16 + 128 + 1024);
    header.true_angle_range = beams * header.beam_width;
    lower_thresholds(header.analysis);
    header.analysis.gauss_pot_length = points;
    header.analysis.gauss_power_thresh = 1;
    header.analysis.gauss_peak_power_thresh = 0.2;
    header.analysis.gauss_null_chi_sq_thresh = 1;
    header.analysis.pot_t_offset = points == 20 ? 0 : 1;
    header.analysis.pot_min_slew = 1e-4;
    header.analysis.pot_max_slew = 1;
    header.analysis.pulse_fft_max = header.analysis.triplet_max = 0;
    const Search search = search_as_the_judge_does(noise_input(header, points));
    EXPECT_GT(search.state.reported[Kind::gaussian], 0) << points << " points, " << beams;
  }
}

TEST_F(Kernels, GiveTheSameInShortLaunchesOverOverlappingSegments) {
  WorkunitHeader header = unchirped(Motion::drifting, 4096, 4 + 16);
  lower_thresholds(header.analysis);
  header.analysis.pot_overlap_factor = 0.93;
  options.launch_ms = 1e-6;
  const Search search = search_as_the_judge_does(noise_input(header));
  EXPECT_GT(search.state.reported[Kind::pulse], 0);
  EXPECT_GT(search.state.reported[Kind::triplet], 0);
}

TEST_F(Kernels, CopeWithInterferenceAndSilence) {
  WorkunitHeader header = unchirped(Motion::drifting, 8192, 8 + 64 + 1024);
  header.analysis.triplet_thresh = 6;
  using Spoil = Sample (*)(int n, Sample noise);
  const std::pair<const char*, Spoil> cases[] = {
      {"tone",
       [](int n, Sample x) {
         return x + std::polar(3e3F, static_cast<float>(n % 8) * 0.7853982F);
       }},
      {"burst", [](int n, Sample x) { return n / 100 == 30 ? x * 1e4F : x; }},
      {"radar", [](int n, Sample x) { return n % 200 < 8 ? x * 30.0F : x; }},
      {"dropout", [](int n, Sample x) { return n / 3000 == 1 ? Sample() : x; }},
      {"constant", [](int, Sample) { return Sample(1, -1); }},
      {"silence", [](int, Sample) { return Sample(); }}};
  for (const auto& [name, spoil] : cases) {
    SCOPED_TRACE(name);
    std::vector<Sample> samples = synth::make_noise(header.nsamples, 5);
    for (int n = 0; n < header.nsamples; ++n) samples[n] = spoil(n, samples[n]);
    search_as_the_judge_does({header, samples});
  }
}

WorkunitHeader random_header(synth::Random& random) {
  const Motion motion = random.below(3) == 0 ? Motion::tracking : Motion::drifting;
  WorkunitHeader header = unchirped(motion, 1024 + random.below(5000), 1 + random.below(1023) * 4);
  header.true_angle_range *= random.uniform(0.3, 3);
  AnalysisSettings& settings = header.analysis;
  settings.spike_thresh = random.uniform(6, 14);
  settings.autocorr_fftlen = 4 << random.below(10);
  settings.autocorr_thresh = random.uniform(2, 8);
  settings.gauss_pot_length = 4 + random.below(100);
  settings.gauss_power_thresh = random.uniform(0, 3);
  settings.gauss_peak_power_thresh = random.uniform(0, 3);
  settings.gauss_chi_sq_thresh = random.uniform(0.8, 2);
  settings.gauss_null_chi_sq_thresh = random.uniform(1, 2.5);
  settings.pot_t_offset = random.uniform(0, 2);
  settings.pot_overlap_factor = random.uniform(0, 0.8);
  settings.pulse_beams = random.uniform(0.5, 2);
  settings.pulse_min = 1 + random.below(16);
  settings.pulse_thresh = random.uniform(1, 12);
  settings.triplet_min = 1;
  settings.triplet_thresh = random.uniform(3.5, 7);
  add_chirps(header, static_cast<int>(random.below(4)));
  return header;
}

// --gtest_random_seed=N tries others.
TEST_F(Kernels, SearchRandomHeaders) {
  constexpr int kHeaders = 12;
  for (int i = 0; i < kHeaders; ++i) {
    const int seed = testing::GTEST_FLAG(random_seed) * kHeaders + i;
    SCOPED_TRACE(seed);
    synth::Random random(seed);
    search_as_the_judge_does(noise_input(random_header(random), seed));
  }
}

}  // namespace
}  // namespace starsieve::gpu
