#include "engine/cpu/rung_spectra.h"

#include <numbers>

#include "engine/synth/tone.h"
#include "tests/engine/cpu/fixed_point.h"
#include "tests/engine/cpu/rungs.h"
#include "tests/engine/cpu/targets.h"

namespace starsieve::cpu {
namespace {

// The taps' errors count this much for 16-bit arithmetic, as a share of a bin's rms.
constexpr double kMostBandError = 0.0025;

void transform_rung_whole(const Rig& rig, const RateLadder& ladder, int rung,
                          HalfBinSpectrum& spectrum) {
  const int length = ladder.run().length;
  Chirped samples = rig.tables.samples(length, ladder.quadratic_of(rung));
  samples.origin = -length / 2;
  ASSERT_TRUE(spectrum.compute(samples, length, rig.tables.rows(length).mean[1], nullptr));
}

// Of one half bin in each window that starts `period` bins after another, from `first` on. It is a
// share of a bin's rms.
double rms_difference(const RungSurvey& survey, const HalfBinSpectrum& whole, int first, int period,
                      int tap) {
  const int length = whole.layout.length();
  EXPECT_EQ(std::ssize(survey.windows), length);
  Moments differences;
  for (const BrightWindow& window : survey.windows) {
    if (window.first_bin % period != first) continue;
    const std::size_t at = whole.layout.offset_of((window.first_bin + tap / 2) % length);
    differences.add(std::abs(in_window(window, tap) - in_block(&whole.bins[tap % 2][at])));
  }
  return differences.rms() / std::sqrt(32768.0 * kPowerUnit);
}

TEST(SubBands, GiveTheWholeTransformAsFarAsTheyReachAndUpToTheirEnds) {
  constexpr int kLength = 32768;
  constexpr int kKept = SubBandPlan::kKeptBins;
  const Rig rig(ladder_header(kLength, 2, 1), {});
  const RateLadder ladder(rig.plan, rig.runs[0]);
  const SubBandPlan& plan = rig.tables.sub_bands();
  on_each_target([&] {
    HalfBinSpectrum whole(rig.context);
    Buffer<std::int16_t> bands;
    transform_rung_whole(rig, ladder, 50, whole);
    split_into_bands(plan, whole.bins, whole.layout, bands);
    for (const int rungs : {-SubBandPlan::kReach, 0, 3, SubBandPlan::kReach}) {
      SCOPED_TRACE(rungs);
      RungSurvey survey;
      survey_bands(plan, bands, ladder.run().sign * rungs, whole.layout, every_window(kLength),
                   survey);
      transform_rung_whole(rig, ladder, 50 + rungs, whole);
      for (const int half : {0, 1}) {
        EXPECT_TRUE(
            HalfBinSpectrum::is_sound({survey.totals[half], survey.peak}, whole.energy, kLength));
        EXPECT_LT(rms_difference(survey, whole, 0, 1, half), kMostBandError);
      }
      // The windows that reach furthest past what their band keeps.
      constexpr int kFirst = kKept - kWindowBins / 2;
      for (int tap = 0; tap < kSpikeTaps.count; ++tap) {
        EXPECT_LT(rms_difference(survey, whole, kFirst, kKept, tap), kMostBandError) << tap;
        EXPECT_LT(rms_difference(survey, whole, kFirst - 1, kKept, tap), kMostBandError) << tap;
      }
    }
  });
}

TEST(SubBands, AreChirpedIntoHalfTheRangeOf16Bits) {
  const SubBandPlan plan;
  for (std::size_t at = 0; at < plan.chirps.size(); at += 4) {
    const double size = std::hypot(plan.chirps[at], plan.chirps[at + 2]);
    ASSERT_LT(size * std::numbers::sqrt2 + 1, 16384) << at;
  }
}

// At the rung that would serve the first 19 the tone is too strong for 16 bits. At the first and
// the last of those it is well spread out.
TEST(RungSpectra, ServeBothSidesOfZeroAndGoRoundARungThatCannotBeSplit) {
  constexpr int kLength = 2048;
  constexpr int kReach = SubBandPlan::kReach;
  const WorkunitHeader header = ladder_header(kLength, 2, 1);
  std::vector<Sample> samples = synth::make_noise(header.nsamples, 1);
  synth::add_tone({header.sample_rate, 0.3 * header.sample_rate, kReach * rate_of_a_rung(header)},
                  std::sqrt(100.0 / kLength), samples);
  const Rig rig(header, samples, {});
  HalfBinSpectrum spectrum(rig.context);
  RungSpectra rungs(rig.context, spectrum);
  HalfBinSpectrum whole(rig.context);
  for (const RateRun& run : rig.runs) {
    const RateLadder ladder(rig.plan, run);
    for (const int rung : {0, kReach, 2 * kReach, 2 * kReach + 1, 30, 41, 42, 49}) {
      const bool holds_tone = run.sign > 0 && rung == kReach;
      const RungSurvey* survey = rungs.survey(ladder, 1, rung, 50, 1, every_window(kLength));
      ASSERT_EQ(survey == nullptr, holds_tone) << rung;
      if (holds_tone) continue;
      transform_rung_whole(rig, ladder, rung, whole);
      for (const int half : {0, 1}) {
        EXPECT_LT(rms_difference(*survey, whole, 0, 1, half), kMostBandError) << rung;
      }
    }
  }
}

}  // namespace
}  // namespace starsieve::cpu
