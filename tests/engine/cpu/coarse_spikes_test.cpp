#include "engine/cpu/coarse_spikes.h"

#include "engine/synth/tone.h"
#include "tests/engine/cpu/ceilings.h"
#include "tests/engine/cpu/fixed_point.h"

namespace starsieve::cpu {
namespace {

// Adds each bin's error, as a share of its margin, for a spectrum made from that of a rung.
void compare_with_judge(const Rig& rig, const RungSurvey& spectrum, std::uint64_t quadratic,
                        std::uint32_t step, int t, Moments& shares) {
  const int length = spectrum.layout.length();
  const std::uint64_t own = rig.context.quadratic(step);
  const TapPlace place = place_taps(kSpikeTaps, shift_of(own, length, t), length);
  const ShiftTaps& table = rig.tables.spike_taps();
  const auto taps = table.at(table.first_entry(bend_of(own - quadratic, length)) + place.fraction);
  const PowerError error = PowerError::of_taps(kSpikeTaps.error, kPowerUnit, spectrum.peak);
  const std::vector<double> judged = judged_spectrum(rig.input, step, t);
  ASSERT_EQ(std::ssize(spectrum.windows), length);
  for (const BrightWindow& window : spectrum.windows) {
    const int bin = (window.first_bin - place.first_half_bin / 2) & (length - 1);
    const auto truth =
        static_cast<float>(kPowerUnit * judged[bin] / rig.tables.rows(length).mean[t]);
    if (truth < 2 * kPowerUnit) continue;
    std::complex<double> sum = 0;
    for (int j = 0; j < kSpikeTaps.count; ++j) {
      sum += std::complex<double>(taps[j]) * in_window(window, j);
    }
    shares.add((std::norm(sum) / 32768 - truth) / (truth - error.least_measured(truth, 1)));
  }
}

TEST(CoarseSpikes, InterpolateNoiseWithinSixSigmasAWholeRungAway) {
  const Rig rig(ladder_header(8192, 8, 102), {});
  Moments shares;
  for (int t = 0; t < 8; ++t) {
    Rungs rungs(rig, rig.runs[t % 2], t);
    const RungSurvey* survey = rungs.survey(100, every_window(8192));
    ASSERT_NE(survey, nullptr);
    const auto steps = rungs.ladder.between(99, 101);
    for (const std::uint32_t step : {steps.front(), steps.back()}) {
      compare_with_judge(rig, *survey, rungs.ladder.quadratic_of(100), step, t, shares);
    }
  }
  expect_six_sigmas("power", 1, shares);
}

// The taps' error grows with the tone beside it, which here drifts through every place in a bin.
TEST(CoarseSpikes, StandSixSigmasAboveAToneAtTheThreshold) {
  constexpr int kLength = 2048;
  constexpr int kSpectra = 40;
  const WorkunitHeader header = ladder_header(kLength, kSpectra, 6);
  std::vector<Sample> samples = synth::make_noise(header.nsamples, 1);
  synth::add_tone({header.sample_rate, 1, 2.63 * rate_of_a_rung(header)}, std::sqrt(23.0 / kLength),
                  samples);
  const Rig rig(header, samples, {.spike = 16});
  CeilingCheck check(rig, Kind::spike);
  on_each_target([&] {
    Moments headroom;
    for (int t = 0; t < kSpectra; ++t) check.climb(t, 2, 4, headroom);
    EXPECT_GT(headroom.count(), 10 * kSpectra);
    expect_six_sigmas_of_headroom(on_target("amplitude"), headroom);
  });
}

TEST(CoarseSpikes, BoundAToneAnywhereInTheBandAndBetweenRungs) {
  const WorkunitHeader header = ladder_header(2048, 2, 6);
  const double rung_rate = rate_of_a_rung(header);
  for (const auto& [bin, height] :
       {std::pair{1.0, 1.01}, {-1.0, -2.99}, {1023.5, 2.0}, {63.25, -1.5}, {-64.0, 2.6}}) {
    std::vector<Sample> samples = synth::make_noise(header.nsamples, 1);
    synth::add_tone({header.sample_rate, bin * header.sample_rate / 2048, height * rung_rate},
                    std::sqrt(24.0 / 2048), samples);
    const Rig rig(header, samples, {.spike = 14});
    CeilingCheck check(rig, Kind::spike);
    on_each_target([&] {
      Moments headroom;
      check.climb(1, 2, 4, headroom);
      EXPECT_GT(headroom.count(), 0);
      EXPECT_LT(headroom.mean(), 1);
    });
  }
}

}  // namespace
}  // namespace starsieve::cpu
