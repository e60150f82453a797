// Each of these fails without some margin of the CUDA screen. tests/margins.txt says which.
#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <complex>

#include "cuda/kernels/ladder_kernels.h"
#include "cuda/plan/passes.h"
#include "cuda/runtime/runtime.h"
#include "cuda/stages/gaussian_tables.h"
#include "engine/plan/shortcuts/coarse_rates.h"
#include "engine/plan/shortcuts/ladder_margins.h"
#include "engine/synth/inject.h"
#include "tests/cuda/kernels_fixture.h"
#include "tests/engine/margin_scenes.h"
#include "tests/engine/moments.h"

namespace starsieve::gpu {
namespace {

// A whole screen would cover one margin with the others, and shows no ceilings. So kernels are
// launched one by one here. A ladder's get one spectrum, at the rungs around 0.
class BarePass {
 public:
  BarePass(int length, std::span<const StepJob> jobs, std::span<const LadderStep> steps,
           std::span<const RungTotals> totals)
      : jobs_(to_card(jobs)),
        steps_(to_card(steps)),
        totals_(to_card(totals)),
        outcomes_(to_card<StepOutcome>(std::vector<StepOutcome>(jobs.size()))) {
    pass = {static_cast<int>(jobs.size()),
            std::countr_zero(static_cast<unsigned>(length)),
            1,
            false,
            {},
            means_.data(),
            jobs_.data(),
            outcomes_.data(),
            batch_totals_.data(),
            nullptr,
            stream_.get()};
    const auto count = static_cast<int>(totals.size());
    task = {{count == 1 ? 0 : -kRungsBelow, 1, count, 0, 1, 0},
            steps_.data(),
            totals_.data(),
            {},
            1,
            nullptr,
            0,
            1};
  }

  template <typename T>
  DeviceArray<T> to_card(std::span<const T> values) const {
    return upload<T>(values, stream_.get());
  }
  float ceiling(int job, Finder finder) const {
    return std::bit_cast<float>(fetch(outcomes_.data() + job).ceilings[finder]);
  }
  RungTotals totals() const { return fetch(totals_.data()); }

  Pass pass = {};
  ClimbTask task = {};

 private:
  template <typename T>
  T fetch(const T* on_card) const {
    T value = {};
    check(cudaMemcpyAsync(&value, on_card, sizeof value, cudaMemcpyDeviceToHost, stream_.get()),
          "fetching");
    check(cudaStreamSynchronize(stream_.get()), "fetching");
    return value;
  }

  Stream stream_ = make_stream();
  DeviceArray<float> means_ = to_card<float>(std::vector{1.0F});
  DeviceArray<BatchTotals> batch_totals_ = to_card<BatchTotals>(std::vector<BatchTotals>(1));
  DeviceArray<StepJob> jobs_;
  DeviceArray<LadderStep> steps_;
  DeviceArray<RungTotals> totals_;
  DeviceArray<StepOutcome> outcomes_;
};

class Margins : public Kernels {
 protected:
  void SetUp() override {
    Kernels::SetUp();
    if (!IsSkipped()) open_card(card);
  }

  bool nominates(const SearchInput& input, const RowId& id) {
    const std::vector<Candidate> found = screen_once(input, whole_schedule(input));
    return std::ranges::find(found, id, &Candidate::id) != found.end();
  }

  // Sets one threshold exactly where the judge still reports a planted bell.
  enum class Hurdle { height, chi_square };
  void expect_bells_to_clear(Hurdle hurdle, bool rough);
  bool suspects_rough_bell(const SearchInput& input, const RowId& id, int seed);
};

// The transform of the values and as many zeros.
std::vector<float2> padded_transform(const std::vector<std::complex<double>>& values) {
  SplitComplex padded(2 * values.size());
  for (std::size_t n = 0; n < values.size(); ++n) {
    padded.re[n] = values[n].real();
    padded.im[n] = values[n].imag();
  }
  padded = AnyLengthFft(static_cast<int>(padded.size())).transform(padded);
  std::vector<float2> result(padded.size());
  for (std::size_t k = 0; k < result.size(); ++k) {
    result[k] = {static_cast<float>(padded.re[k]), static_cast<float>(padded.im[k])};
  }
  return result;
}

// At rung 0, of a workunit of one spectrum.
std::vector<float2> half_bins_of(const SearchInput& input) {
  std::vector<std::complex<double>> samples(input.flat.size());
  const double gain = 1 / std::sqrt(input.mean_power * static_cast<double>(samples.size()));
  for (std::size_t n = 0; n < samples.size(); ++n) {
    samples[n] = gain * std::complex(input.flat.re[n], input.flat.im[n]);
  }
  return padded_transform(samples);
}

WorkunitHeader one_spectrum(int length) {
  WorkunitHeader header = unflattened(small_header(synth::Motion::tracking, length, length));
  header.analysis.autocorr_fftlen = length;
  add_rates(header, length, 23);
  return header;
}

TEST_F(Margins, StandAboveAStrongToneAtEveryRateWithinARung) {
  constexpr int kLength = 1024;
  constexpr float kBar = 20;
  const WorkunitHeader header = one_spectrum(kLength);
  const SearchPlan plan(header);
  const RateRun run = make_rate_runs(plan)[0];
  const ShiftTaps table(kSpikeTaps);
  std::vector<float2> taps;
  float gain = 0;
  for (int entry = 0; entry < table.entries(); ++entry) {
    for (const std::complex<float> tap : table.at(entry)) taps.push_back({tap.real(), tap.imag()});
    gain = std::max(gain, window_gain(table.at(entry)));
  }
  std::vector<StepJob> jobs;
  for (const std::uint32_t step : run.steps) {
    StepJob& job = jobs.emplace_back(job_of(plan, step));
    job.first_taps = table.first_entry(bend_of(job.chirp, kLength));
  }
  const double drift = plan.chirp_rate(plan.schedule.steps[run.steps.back()]);

  Moments headroom;
  for (int trial = 0; trial < 8; ++trial) {
    std::vector<Sample> samples = synth::make_noise(kLength, trial);
    synth::add_tone({header.sample_rate, header.sample_rate * (9 + trial / 8.0) / kLength, drift},
                    std::sqrt(80.0 / kLength), samples);
    const SearchInput input(header, samples);
    BarePass bare(kLength, jobs, std::vector<LadderStep>(jobs.size()), std::vector<RungTotals>(1));
    const auto half_bins = bare.to_card<float2>(half_bins_of(input));
    const auto taps_on_card = bare.to_card<float2>(taps);
    bare.task.bars[kSpike] = kBar;
    bare.task.spike_taps = taps_on_card.data();
    bare.task.spike_gain = gain;
    check(launch_rung_totals(bare.pass, bare.task, half_bins.data(), nullptr), "totalling");
    check(launch_coarse_spikes(bare.pass, bare.task, half_bins.data()), "bounding");
    for (int job = 0; job < std::ssize(jobs); ++job) {
      const double peak = judge_row(input, {jobs[job].step, 0, Kind::spike}).measure;
      if (peak >= kBar) headroom.add(std::sqrt(bare.ceiling(job, kSpike)) - std::sqrt(peak));
    }
  }
  EXPECT_GT(headroom.count(), 100);
  EXPECT_GE(headroom.lowest(), 0);
  EXPECT_GE(headroom.mean(), 4 * headroom.deviation());
}

// The rungs are given one lag, and these totals.
float bound_lag(const LagScene& scene, double fraction, int length, RungTotals totals) {
  const int term = length / 2 - 1;
  const RateTaps taps;
  MidwayTaps midway = {};
  std::ranges::copy(taps.at(0.5), midway.taps);
  std::vector<LadderStep> steps(1);
  std::ranges::copy(taps.at(fraction), steps[0].rate_taps);
  std::vector<float4> lags(kRateTaps * length / 2);
  const std::complex<double> unit =
      std::polar(std::sqrt(length), -std::numbers::pi / 2 * term / length);
  for (int j = 0; j < kRateTaps; ++j) {
    const auto near = std::complex<float>(unit * scene.size_at(j - kRungsBelow - fraction));
    lags[j * length / 2 + term] = {near.real(), near.imag(), 0, 0};
  }
  BarePass bare(length, std::vector<StepJob>(1), steps, std::vector(kRateTaps, totals));
  bare.task.bars[kAutocorr] = scene.bar();
  const auto on_card = bare.to_card<float4>(lags);
  check(launch_coarse_autocorrs(bare.pass, bare.task, midway, on_card.data()), "bounding");
  return bare.ceiling(0, kAutocorr);
}

// Only the first term counts toward the mean, which is therefore the length.
float ceiling_of_lone_lag(const LagScene& scene, double fraction) {
  constexpr int kLength = 512;
  const auto edge_ripple = static_cast<float>(scene.edge_error * scene.edge_error * kLength);
  return bound_lag(scene, fraction, kLength, {2 * kLength, 0, 1, 1, edge_ripple, 2 * kLength, 0});
}

TEST_F(Margins, BoundALagAtItsPeak) { expect_bounded(lags_at_their_peaks(), ceiling_of_lone_lag); }

TEST_F(Margins, BoundALagInTheDipsBetweenItsPeaks) {
  expect_bounded(lags_in_their_dips(30), ceiling_of_lone_lag);
}

TEST_F(Margins, BoundALagWithASharpPeakBesideHigherOnes) {
  expect_bounded(lag_with_a_sharp_peak(), ceiling_of_lone_lag);
}

TEST_F(Margins, BoundALagWithNoiseThatTheRungsMiss) {
  expect_bounded(lag_with_unseen_noise(), ceiling_of_lone_lag);
}

TEST_F(Margins, BoundALagWithBinsCrossingTheEdge) {
  expect_bounded(lag_with_bins_crossing_the_edge(), ceiling_of_lone_lag);
}

// The mean of the squared cosine transform that a ceiling rests on, over the judge's at a step. A
// lag of known size brings it out. The step's rung is 0, and the others are taken to be like it.
double share_of_lag_mean(const SearchInput& input, std::uint32_t step) {
  const auto length = static_cast<int>(input.flat.size());
  BarePass bare(length, std::vector<StepJob>(1), std::vector<LadderStep>(1),
                std::vector<RungTotals>(1));
  const std::vector<float2> half_bins = half_bins_of(input);
  std::vector<std::complex<double>> ripple(length);
  const auto ripple_of = [](float2 bin) { return bin.x * bin.x + bin.y * bin.y - 1; };
  for (int k = 0; k < length; ++k) {
    ripple[k] = {ripple_of(half_bins[2 * k]), ripple_of(half_bins[2 * k + 1])};
  }
  const auto bins = bare.to_card<float2>(half_bins);
  const auto transformed = bare.to_card<float2>(padded_transform(ripple));
  const DeviceArray<float2> room_for_ripple(2 * length);
  const DeviceArray<float4> room_for_lags(length / 2);
  check(launch_rung_totals(bare.pass, bare.task, bins.data(), room_for_ripple.data()), "totalling");
  check(launch_lags(bare.pass, bare.task, transformed.data(), room_for_lags.data()), "separating");
  RungTotals totals = bare.totals();
  totals.edge_ripple = 0;
  constexpr double kSize = 20;
  const LagScene known = {[](double) { return kSize; }, {}, 1 - kSize};
  const double term = kSize * (1 + kRateSignalError) / (1 - kRateSignalError);
  const double least_mean = term * term * length / bound_lag(known, 0, length, totals);

  Waterfall waterfall(input);
  waterfall.start_step(input.plan.schedule.steps[step], {});
  const double mean = mean_of(waterfall.squared_cosine_transform(waterfall.spectrum(0))) / 2;
  return least_mean * std::pow(input.mean_power * length, 2) / mean;
}

TEST_F(Margins, AllowForChanceInTheMeanOfTheLags) {
  const WorkunitHeader header = one_spectrum(1024);
  for (int seed = 0; seed < 8; ++seed) {
    const double share = share_of_lag_mean(noise_input(header, seed), 24);
    EXPECT_LT(share, 1);
    EXPECT_GT(share, 0.7);
  }
}

TEST_F(Margins, DoNotCountOnTonesForTheMeanOfTheLags) {
  const WorkunitHeader header = one_spectrum(16384);
  const double share = share_of_lag_mean({header, tones_between_bins(header, 0)}, 44);
  EXPECT_LT(share, 1);
  EXPECT_GT(share, 0.6);
}

TEST_F(Margins, DoNotCountOnEchoesForTheMeanOfTheLags) {
  const WorkunitHeader header = one_spectrum(8192);
  const double share = share_of_lag_mean({header, many_echoes(header, 0)}, 44);
  EXPECT_LT(share, 1);
  EXPECT_GT(share, 0.6);
}

TEST_F(Margins, KeepTripletsBesideABlindingTone) {
  const Search search = search_as_the_judge_does(noise_beside_a_blinding_tone());
  EXPECT_GT(search.state.reported[Kind::triplet], 0);
}

TEST_F(Margins, KeepSpikesExactlyAtTheirThreshold) {
  for (int seed = 0; seed < 16; ++seed) {
    WorkunitHeader header = unchirped(synth::Motion::tracking, 1024, 1024);
    const RowId row = {0, 0, Kind::spike};
    header.analysis.spike_thresh = judge_row(noise_input(header, seed), row).measure * (1 - 1e-9);
    EXPECT_TRUE(nominates(noise_input(header, seed), row)) << seed;
  }
}

TEST_F(Margins, KeepTripletsExactlyAtTheirThreshold) {
  constexpr int kLength = 16;
  constexpr int kBin = 4;
  for (int seed = 0; seed < 16; ++seed) {
    WorkunitHeader header = unchirped(synth::Motion::tracking, 64 * kLength, kLength);
    header.analysis.pulse_fft_max = 0;
    std::vector<Sample> samples = synth::make_noise(header.nsamples, seed);
    for (const int t : {10, 20, 30}) {
      synth::add_tone({header.sample_rate, header.sample_rate * kBin / kLength, 0}, 2,
                      std::span(samples).subspan(t * kLength, kLength), t * kLength);
    }
    const SearchInput input(header, samples);
    Waterfall waterfall(input);
    waterfall.start_step(input.plan.schedule.steps[0], std::array{kBin});
    const std::span<const double> series = waterfall.series(kBin);
    header.analysis.triplet_thresh =
        std::min({series[10], series[20], series[30]}) / mean_of(series) * (1 - 1e-9);
    const SearchInput hurdled(header, samples);
    const RowId row = {0, kBin, Kind::triplet};
    ASSERT_FALSE(judge_row(hurdled, row).detections.empty()) << seed;
    EXPECT_TRUE(nominates(hurdled, row)) << seed;
  }
}

// Interpolation mostly errs by far less than it is allowed. Here each amplitude has the whole
// error.
bool Margins::suspects_rough_bell(const SearchInput& input, const RowId& id, int seed) {
  constexpr float kError = 0.035F;
  const LengthPlan& shape = input.plan.of(input.plan.schedule.steps[id.step]);
  const auto bin = static_cast<int>(id.row);
  Waterfall waterfall(input);
  waterfall.start_step(input.plan.schedule.steps[id.step], std::span(&bin, 1));
  std::vector<float> powers(input.flat.size(), 1);
  synth::Random random(1000 + seed);
  for (int t = 0; t < shape.spectra; ++t) {
    const auto power =
        static_cast<float>(waterfall.series(bin)[t] / input.mean_power / shape.length);
    powers[t * shape.length + bin] = std::norm(std::sqrt(power) + kError * random.noise());
  }
  Workspace workspace(std::make_shared<OpenCard>(card));
  GaussianTables tables(shape.gaussian, input.plan.header.analysis, workspace);
  check(cudaDeviceSynchronize(), "uploading");
  BarePass bare(shape.length, std::vector<StepJob>(1), std::vector<LadderStep>(1),
                std::vector<RungTotals>(1));
  bare.pass.spectra = shape.spectra;
  bare.pass.error = {kError, 0};
  const auto on_card = bare.to_card<float>(powers);
  const DeviceArray<float> scratch(powers.size());
  check(launch_gaussians(bare.pass, on_card.data(), scratch.data(),
                         tables.task(whole_schedule(input).bars)),
        "fitting");
  return bare.ceiling(0, kSpike) == kInfinity;
}

void Margins::expect_bells_to_clear(Hurdle hurdle, bool rough) {
  constexpr int kLength = 64;
  for (int seed = 0; seed < (rough ? 48 : 12); ++seed) {
    WorkunitHeader header = unchirped(synth::Motion::drifting, 64 * kLength, kLength);
    AnalysisSettings& settings = header.analysis;
    settings.pulse_thresh = 200;  // nothing is folded
    settings.gauss_power_thresh = 1.5;
    settings.gauss_chi_sq_thresh = 10;
    settings.gauss_null_chi_sq_thresh = 0.2;
    const SearchPlan plan(header);
    const RowId row = {0, 20, Kind::gaussian};
    std::vector<Sample> samples = synth::make_noise(header.nsamples, seed);
    synth::inject(plan,
                  {.kind = Kind::gaussian,
                   .power = 4,
                   .fft_len = kLength,
                   .offset = header.sample_rate * row.row / kLength},
                  samples);
    const double height = judge_row({header, samples}, row).measure;
    settings.gauss_peak_power_thresh = height * (hurdle == Hurdle::height ? 1 - 1e-9 : 0.9);
    if (hurdle == Hurdle::chi_square) {
      for (const Detection& fit : judge_row({header, samples}, row).detections) {
        if (!fit.reported) continue;
        settings.gauss_chi_sq_thresh = std::min(settings.gauss_chi_sq_thresh, fit.signal.chisqr);
      }
    }
    const SearchInput input(header, samples);
    ASSERT_TRUE(std::ranges::any_of(judge_row(input, row).detections, &Detection::reported));
    EXPECT_TRUE(rough ? suspects_rough_bell(input, row, seed) : nominates(input, row)) << seed;
  }
}

TEST_F(Margins, KeepBellsExactlyAtTheirHeight) { expect_bells_to_clear(Hurdle::height, false); }
TEST_F(Margins, KeepBellsExactlyAtTheirChiSquare) {
  expect_bells_to_clear(Hurdle::chi_square, false);
}
TEST_F(Margins, KeepRoughBellsAtTheirHeight) { expect_bells_to_clear(Hurdle::height, true); }
TEST_F(Margins, KeepRoughBellsAtTheirChiSquare) { expect_bells_to_clear(Hurdle::chi_square, true); }

}  // namespace
}  // namespace starsieve::gpu
