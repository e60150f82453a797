#include "engine/cpu/rung_spectra.h"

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
  ASSERT_TRUE(spectrum.compute(samples, length, rig.tables.rows(length).mean[1], nullptr, true));
}

// Over the bins that are `period` apart from `first` on, as a share of a bin's rms.
double rms_difference(const HalfBinSpectrum& a, const HalfBinSpectrum& b, int first, int period) {
  Moments differences;
  for (int bin = first; bin < a.layout.length(); bin += period) {
    const std::size_t at = a.layout.offset_of(bin);
    for (const int half : {0, 1}) {
      differences.add(std::abs(in_block(&a.bins[half][at]) - in_block(&b.bins[half][at])));
    }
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
    HalfBinSpectrum joined(rig.context);
    HalfBinSpectrum whole(rig.context);
    Buffer<std::int16_t> bands;
    transform_rung_whole(rig, ladder, 50, joined);
    split_into_bands(plan, joined.bins, joined.layout, bands);
    for (const int rungs : {-SubBandPlan::kReach, 0, 3, SubBandPlan::kReach}) {
      SCOPED_TRACE(rungs);
      join_bands(plan, bands, ladder.run().sign * rungs, joined.layout, joined.bins);
      EXPECT_TRUE(joined.vet(false));
      transform_rung_whole(rig, ladder, 50 + rungs, whole);
      EXPECT_LT(rms_difference(joined, whole, 0, 1), kMostBandError);
      EXPECT_LT(rms_difference(joined, whole, 0, kKept), kMostBandError);
      EXPECT_LT(rms_difference(joined, whole, kKept - 1, kKept), kMostBandError);
    }
  });
}

// At rung 10 the tone is too strong for 16 bits, and at rungs 0 and 20 it is well spread out.
TEST(RungSpectra, ServeBothSidesOfZeroAndGoRoundARungThatCannotBeSplit) {
  constexpr int kLength = 2048;
  const WorkunitHeader header = ladder_header(kLength, 2, 1);
  std::vector<Sample> samples = synth::make_noise(header.nsamples, 1);
  synth::add_tone({header.sample_rate, 0.3 * header.sample_rate, 10 * rate_of_a_rung(header)},
                  std::sqrt(100.0 / kLength), samples);
  const Rig rig(header, samples, {});
  RungSpectra rungs(rig.context);
  HalfBinSpectrum spectrum(rig.context);
  HalfBinSpectrum whole(rig.context);
  for (const RateRun& run : rig.runs) {
    const RateLadder ladder(rig.plan, run);
    for (const int rung : {0, 10, 20, 21, 30, 41, 42, 49}) {
      const bool holds_tone = run.sign > 0 && rung == 10;
      ASSERT_EQ(rungs.compute(ladder, 1, rung, 50, 1, spectrum), !holds_tone) << rung;
      if (holds_tone) continue;
      transform_rung_whole(rig, ladder, rung, whole);
      EXPECT_LT(rms_difference(spectrum, whole, 0, 1), kMostBandError) << rung;
    }
  }
}

}  // namespace
}  // namespace starsieve::cpu
