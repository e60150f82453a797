#include "engine/cpu/shared_waterfall.h"

#include "engine/synth/tone.h"
#include "tests/engine/cpu/judged.h"
#include "tests/engine/cpu/rig.h"
#include "tests/engine/cpu/targets.h"
#include "tests/engine/small_header.h"

namespace starsieve::cpu {
namespace {

// Checks that each interpolated power is within its margins, and adds its error as a share of them.
void compare_with_judge(const Rig& rig, SharedWaterfall& shared, std::uint32_t step,
                        Moments& shares) {
  const LengthPlan& shape = rig.plan.of(rig.context.step(step));
  const double unit = rig.tables.rows(shape.length).usual / kPowerUnit;
  const PowerError error = shared.error();
  std::vector<std::vector<double>> judged(shape.spectra);
  for (int t = 0; t < shape.spectra; ++t) judged[t] = judged_spectrum(rig.input, step, t);
  const int tile_bins = shared.strips_a_tile() * kStripLanes;
  for (int bin = 0; bin < shape.length; ++bin) {
    if (bin % tile_bins == 0) shared.interpolate(rig.context.quadratic(step), bin);
    const std::uint16_t* series = shared.strip(bin % tile_bins / kStripLanes) + bin % kStripLanes;
    for (int t = 0; t < shape.spectra; ++t) {
      const auto truth = static_cast<float>(judged[t][bin] / unit);
      const float measured = series[t * kStripLanes];
      const float least = error.least_measured(truth, 1);
      if (measured < least || truth > error.most_true(measured, 1) ||
          truth < error.least_true(measured, 1)) {
        FAIL() << measured << " for " << truth << " in bin " << bin << " of spectrum " << t;
      }
      if (truth > kPowerUnit) shares.add((measured - truth) / (truth - least));
    }
  }
}

TEST(SharedWaterfall, InterpolatesWithinSixSigmasAtTheEdgesOfAGroup) {
  for (const auto& [length, tone] : {std::pair{256, 0}, {2048, 0}, {16384, 0}, {512, 15}}) {
    WorkunitHeader header = small_header(synth::Motion::drifting, 33000, length);
    add_rates(header, length, 3000);
    std::vector<Sample> samples = synth::make_noise(header.nsamples, 1);
    const SearchPlan plan(header);
    const RateRun run = make_rate_runs(plan)[length / 2048 % 2];
    const RateGroup group = make_rate_groups(plan, run.steps, run.steps.size()).back();
    synth::add_tone({header.sample_rate, 10, plan.chirp_rate(plan.schedule.steps[group.steps[0]])},
                    std::sqrt(1.0 * tone / length), samples);
    Rig rig(header, samples, {});
    HalfBinSpectrum spectrum(rig.context);
    FloatSpectra floats(rig.context);
    StripScreen strips(rig.context);
    on_each_target([&, name = fmt::format("length {}, tone {}", length, tone)] {
      SharedWaterfall shared(rig.context, spectrum, floats, strips);
      ASSERT_TRUE(shared.transform(run.length, group.quadratic));
      Moments shares;
      compare_with_judge(rig, shared, group.steps.front(), shares);
      compare_with_judge(rig, shared, group.steps.back(), shares);
      expect_six_sigmas(on_target(name), 1, shares);
    });
  }
}

TEST(SharedWaterfall, RefinesASeriesWithinSixSigmasOfItsSmallerError) {
  constexpr int kLength = 512;
  WorkunitHeader header = small_header(synth::Motion::drifting, 64 * kLength, kLength);
  add_rates(header, kLength, 300);
  Rig rig(header, {});
  const RateGroup group = make_rate_groups(rig.plan, rig.runs[0].steps, 300).back();
  HalfBinSpectrum spectrum(rig.context);
  FloatSpectra floats(rig.context);
  StripScreen strips(rig.context);
  SharedWaterfall shared(rig.context, spectrum, floats, strips);
  ASSERT_TRUE(shared.transform(kLength, group.quadratic));
  const double unit = rig.tables.rows(kLength).usual / kPowerUnit;
  std::vector<std::array<float, 64>> series(kLength);
  PowerError error;
  for (int bin = 0; bin < kLength; ++bin)
    error = shared.refine(group.steps.back(), bin, series[bin].data());
  EXPECT_LT(error.amplitude, 0.6 * shared.error().amplitude);
  Moments shares;
  for (int t = 0; t < 64; ++t) {
    const std::vector<double> judged = judged_spectrum(rig.input, group.steps.back(), t);
    for (int bin = 0; bin < kLength; ++bin) {
      const float measured = series[bin][t];
      shares.add((judged[bin] / unit - measured) / (error.most_true(measured, 1) - measured));
    }
  }
  expect_six_sigmas("power", 1, shares);
}

}  // namespace
}  // namespace starsieve::cpu
