// Each of these fails without some margin. tests/margins.txt says which.
#include "engine/cpu/cpu_screen.h"
#include "engine/cpu/group_spectra.h"
#include "engine/judge/step_findings.h"
#include "engine/judge/waterfall.h"
#include "engine/plan/shortcuts/loudness.h"
#include "engine/plan/shortcuts/shift_taps.h"
#include "tests/engine/margin_scenes.h"
#include "tests/engine/recorded_search.h"

namespace starsieve::cpu {
namespace {

void expect_the_judges_triplets(const SearchInput& input) {
  const RecordedSearch exact = exact_search(input);
  EXPECT_GT(exact.state.reported[Kind::triplet], 0U);
  ThreadPool pool(1);
  const RunControl control;
  RecordedSearch screened;
  screened.run(input, *make_cpu_screen(input, pool, control), pool);
  expect_same_result(screened, exact);
}

TEST(CpuMargins, KeepTripletsBesideABlindingTone) {
  expect_the_judges_triplets(noise_beside_a_blinding_tone());
}

// A series is stored in 16 bits with a mean of 256. A carrier that is off for the first segment
// leaves values of 1.55 there, which all round up, and three that are just high enough.
TEST(CpuMargins, KeepATripletInASegmentWhoseValuesAllRoundUp) {
  constexpr int kLength = 16;
  constexpr int kSpectra = 8192;
  WorkunitHeader header =
      unflattened(small_header(synth::Motion::drifting, kLength * kSpectra, kLength));
  header.analysis.bsmooth_boxcar_length = header.analysis.bsmooth_chunk_size = header.nsamples;
  header.analysis.pulse_fft_max = 0;
  header.analysis.triplet_thresh = 30;
  const int faint = SearchPlan(header).of_length(kLength).segments.length;
  const double threshold = 1.01 * header.analysis.triplet_thresh;
  std::vector<double> powers(kSpectra, 256.0 * kSpectra / (kSpectra - faint));
  std::fill_n(powers.begin(), faint, 1.55);
  for (const int t : {10, 20, 30}) powers[t] *= threshold * (faint - 3) / (faint - 3 * threshold);
  std::vector<Sample> samples(header.nsamples);
  for (int t = 0; t < kSpectra; ++t) {
    synth::add_tone({header.sample_rate, header.sample_rate / 4, 0}, std::sqrt(powers[t]),
                    std::span(samples).subspan(t * kLength, kLength), t * kLength);
  }
  expect_the_judges_triplets({header, samples});
}

// Puts the threshold just under the lowest of those three values of the last step's series.
void expect_a_triplet_at_its_threshold(WorkunitHeader header, const std::vector<Sample>& samples,
                                       int bin, std::array<int, 3> rows) {
  const SearchInput input(header, samples);
  Waterfall waterfall(input);
  waterfall.start_step(input.plan.schedule.steps.back(), std::array{bin});
  const std::span<const double> series = waterfall.series(bin);
  header.analysis.triplet_thresh =
      std::min({series[rows[0]], series[rows[1]], series[rows[2]]}) / mean_of(series) * (1 - 1e-6);
  expect_the_judges_triplets({header, samples});
}

// Each is planted at the edge of a group.
TEST(CpuMargins, KeepInterpolatedTripletsExactlyAtTheirThreshold) {
  constexpr int kLength = 256;
  constexpr int kBin = 40;
  for (int seed = 0; seed < 10; ++seed) {
    SCOPED_TRACE(seed);
    WorkunitHeader header = small_header(synth::Motion::tracking, 64 * kLength, kLength);
    header.analysis.pulse_fft_max = 0;
    add_rates(header, kLength, 7);
    const SearchPlan plan(header);
    const Step& step = plan.schedule.steps.back();
    std::vector<Sample> samples = synth::make_noise(header.nsamples, seed);
    for (const int t : {10, 30, 50}) {
      synth::add_tone(
          {header.sample_rate, header.sample_rate * kBin / kLength, plan.chirp_rate(step)},
          std::sqrt(20.0 / kLength), std::span(samples).subspan(t * kLength, kLength), t * kLength);
    }
    expect_a_triplet_at_its_threshold(header, samples, kBin, {10, 30, 50});
  }
}

// Each of the three has a part that adds nothing to its bin at the step's own bend, and takes from
// it at the subgroup's. Which sign does that depends on the side of the subgroup.
TEST(CpuMargins, KeepATripletThatItsSubgroupsBendWouldHide) {
  constexpr int kLength = 1024;
  constexpr int kBin = 40;
  constexpr std::array kRows{4, 14, 24};
  for (const double sign : {-1, 1}) {
    WorkunitHeader header =
        unflattened(small_header(synth::Motion::tracking, 256 * kLength, kLength));
    header.analysis.pulse_fft_max = 0;
    header.analysis.chirp_resolution *= 1.6;  // so that two steps fill a subgroup
    add_rates(header, kLength, 4);
    const SearchPlan plan(header);
    const synth::Tone tone{header.sample_rate, header.sample_rate * kBin / kLength,
                           plan.chirp_rate(plan.schedule.steps.back())};
    std::vector<Sample> samples = synth::make_noise(header.nsamples, 1);
    const auto of_noise = synth::measure_tone(tone, kLength, samples);
    for (const int t : kRows) {
      for (int n = 0; n < kLength; ++n) {
        const double x = 2.0 * n / kLength - 1;
        const std::complex<double> shape(3, sign * 22 * (x * x - 1.0 / 3));
        samples[t * kLength + n] +=
            (shape / std::sqrt(kLength) - of_noise[t] / (1.0 * kLength)) * tone.at(t * kLength + n);
      }
    }
    expect_a_triplet_at_its_threshold(header, samples, kBin, kRows);
  }
}

constexpr int kTapLength = 256;

// What the taps for the greatest bend multiply each sample by, less what they should.
std::vector<std::complex<double>> residue_of(const TapSet& set) {
  constexpr double kQuarterTurn = std::numbers::pi / 2;
  const ShiftTaps table(set);
  const std::vector<float> taper = taper_of(set, kTapLength);
  const double bend = std::floor(set.most_bend * set.bends_a_radian) / set.bends_a_radian;
  const auto taps = table.at(table.first_entry(bend));
  std::vector<std::complex<double>> residue(kTapLength);
  for (int n = 0; n < kTapLength; ++n) {
    const double x = 2.0 * n / kTapLength - 1;
    residue[n] = -std::polar(1.0, kQuarterTurn * set.target(0) * x + bend * x * x);
    for (int j = 0; j < set.count; ++j) {
      residue[n] +=
          std::complex<double>(taps[j]) * std::polar<double>(taper[n], kQuarterTurn * j * (x + 1));
    }
  }
  return residue;
}

TEST(TapMargins, AllowForWhatLeaksFromAStrongBin) {
  constexpr float kPeak = 48;
  for (const TapSet& set : {kWaterfallTaps, kFractionTaps, kSpikeTaps}) {
    const std::vector<std::complex<double>> residue = residue_of(set);
    const float allowed = PowerError::of_taps(static_cast<float>(set.error), 1, kPeak).amplitude;
    for (int half_bins = -set.count; half_bins < 2 * set.count; ++half_bins) {
      std::complex<double> leak = 0;
      for (int n = 0; n < kTapLength; ++n) {
        leak += residue[n] * std::polar(1.0, -std::numbers::pi * half_bins * n / kTapLength);
      }
      EXPECT_LE(std::sqrt(kPeak) * std::abs(leak) / kTapLength, allowed) << half_bins;
    }
  }
}

// The highest bin that the group's waterfall shows may be far below the tone's own power.
TEST(TapMargins, AllowForWhatAnUnbentToneLeaksIntoASum) {
  const std::vector<float> taper = taper_of(kFractionTaps, kTapLength);
  const auto size_at = [](double bins, auto window) {
    std::complex<double> sum;
    for (int n = 0; n < kTapLength; ++n) {
      const double x = 2.0 * n / kTapLength - 1;
      sum += window(n, x) * std::polar(1.0 / kTapLength, std::numbers::pi * bins * x);
    }
    return std::abs(sum);
  };
  const LengthPlan shape{.pulses = true, .segments{}, .folds{}, .gaussian{}};
  const auto window_error = static_cast<float>(std::sqrt(4.0 / 45));
  for (double bend = 0; bend <= most_bend_in_group(shape); bend += 0.25) {
    const double shown =
        size_at(0.25, [&](int n, double x) { return std::polar<double>(taper[n], bend * x * x); });
    const auto peak = static_cast<float>(weight_of_peak(shape, bend) * shown * shown);
    for (double bins = 0; bins < 4; bins += 0.02) {
      ASSERT_LE(size_at(bins, [](int, double x) { return x * x - 1.0 / 3; }),
                PowerError::of_taps(window_error, 0, peak).amplitude)
          << bend << " rad, " << bins << " bins";
    }
  }
}

// Taps fit worst at the very ends of a spectrum.
TEST(TapMargins, AllowForABurstAtTheEndOfASpectrum) {
  const WorkunitHeader header =
      unflattened(small_header(synth::Motion::drifting, 16 * kTapLength, kTapLength));
  std::vector<Sample> samples(header.nsamples);
  for (std::size_t n = 0; n < samples.size(); ++n) samples[n] = n % kTapLength < 4 ? 1 : 0.01F;
  const SearchInput input(header, samples);
  const float loudest_part = Loudness(input).loudest_part(kTapLength);
  for (const TapSet& set : {kWaterfallTaps, kFractionTaps, kSpikeTaps}) {
    const std::vector<std::complex<double>> residue = residue_of(set);
    double variance = 0;
    for (int n = 0; n < kTapLength; ++n) {
      variance += std::norm(residue[n] * std::complex(input.flat.re[n], input.flat.im[n]));
    }
    EXPECT_LE(std::sqrt(variance / kTapLength / input.mean_power),
              PowerError::of_taps(static_cast<float>(set.error), loudest_part, 0).amplitude);
  }
}

}  // namespace
}  // namespace starsieve::cpu
