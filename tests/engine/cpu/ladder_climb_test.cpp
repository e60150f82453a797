#include "engine/cpu/ladder_climb.h"

#include <set>

#include "tests/engine/cpu/judged.h"
#include "tests/engine/cpu/rungs.h"
#include "tests/engine/cpu/targets.h"

namespace starsieve::cpu {
namespace {

// In batches that end anywhere, one of which is skipped as after a restart.
void expect_every_peak_nominated(const std::vector<Sample>& samples, bool like_noise) {
  constexpr float kSpike = 9;
  constexpr float kAutocorr = 6;
  WorkunitHeader header = ladder_header(4096, 2, 12);
  header.analysis.spike_thresh = kSpike;
  header.analysis.autocorr_thresh = kAutocorr;
  Rig rig(header, samples, {.spike = kSpike, .autocorr = kAutocorr});
  const std::span<const std::uint32_t> steps = rig.runs.back().steps;
  const std::array batches = {steps.first(7), steps.subspan(7, 50), steps.subspan(250)};
  std::set<RowId> reported;
  for (const auto batch : batches) {
    for (const std::uint32_t step : batch) {
      if (judged_peak(rig.input, step, 1, Kind::spike) > kSpike)
        reported.insert({step, 1, Kind::spike});
      if (judged_peak(rig.input, step, 1, Kind::autocorr) > kAutocorr)
        reported.insert({step, 1, Kind::autocorr});
    }
  }
  ASSERT_FALSE(reported.empty());
  HalfBinSpectrum spectrum(rig.context);
  FloatSpectra floats(rig.context);
  ClimbingGear gear(rig.context, spectrum, floats);
  on_each_target([&] {
    LadderClimb climb(RateLadder(rig.plan, rig.runs.back()), 1);
    for (const auto batch : batches) climb.screen(batch, gear);
    ThreadPool pool(1);
    settle_doubts(std::array{&gear}, pool);
    std::set<RowId> missed = reported;
    for (const Candidate& candidate : rig.nominations.finish()) missed.erase(candidate.id);
    EXPECT_EQ(missed.size(), 0U);
  });
  EXPECT_EQ(rig.clock.uses[static_cast<std::size_t>(Stage::safe_path)] == 0, like_noise);
}

TEST(LadderClimb, NominatesEveryPeakOfNoise) {
  expect_every_peak_nominated(synth::make_noise(8192, 1), true);
}

// A pair of impulses is an echo too, and so fills the lags' transform as well.
TEST(LadderClimb, TakesTheSafePathPastWhatOutgrows16Bits) {
  for (const float size : {30.F, 40.F}) {
    std::vector<Sample> samples = synth::make_noise(8192, 1);
    samples[5000] = samples[5300] = size;
    expect_every_peak_nominated(samples, false);
  }
}

}  // namespace
}  // namespace starsieve::cpu
