#include "engine/cpu/series.h"

#include "engine/synth/tone.h"
#include "tests/engine/cpu/judged.h"
#include "tests/engine/cpu/rig.h"
#include "tests/engine/cpu/targets.h"
#include "tests/engine/small_header.h"

namespace starsieve::cpu {
namespace {

// The tone leaves the other bins as faint as any that the screen trusts.
TEST(Series, IsComputedAtItsOwnRateWithinSixSigmasBesideAStrongTone) {
  constexpr int kLength = 16384;
  constexpr int kSpectra = 4;
  constexpr int kToneBin = 37;
  WorkunitHeader header = small_header(synth::Motion::drifting, kLength * kSpectra, kLength);
  header.analysis.bsmooth_boxcar_length = header.analysis.bsmooth_chunk_size;
  add_rates(header, kLength, 30);
  const SearchPlan plan(header);
  const auto step = static_cast<std::uint32_t>(plan.schedule.steps.size() - 1);
  std::vector<Sample> samples = synth::make_noise(header.nsamples, 1);
  synth::add_tone({header.sample_rate, header.sample_rate * kToneBin / kLength,
                   plan.chirp_rate(plan.schedule.steps[step])},
                  std::sqrt(1 / kFaintShare), samples);
  const Rig rig(header, samples, {});
  std::array<std::vector<double>, kSpectra> judged;
  for (int t = 0; t < kSpectra; ++t) judged[t] = judged_spectrum(rig.input, step, t);
  const Buffer<std::uint16_t> values(kSpectra * kStripLanes);

  on_each_target([&] {
    Series series(rig.context);
    Moments shares;
    // Errors that repeat with the tone's phase, or with the lanes, gather in these bins.
    for (int i = 0; i < 96; ++i) {
      const int bin = i < 32   ? kToneBin + i * kLength / 32
                      : i < 64 ? kToneBin + i - 48
                               : (i - 96) * kToneBin + kLength;
      series.load({step, bin, values.data(), {}}, 0);
      ASSERT_TRUE(series.confirms([] { return true; }));
      for (int t = 0; t < kSpectra; ++t) {
        const float power = series.values()[t];
        shares.add((judged[t][bin] - power) / (series.error().most_true(power, 1) - power));
      }
    }
    expect_six_sigmas(on_target("power"), 1, shares);
  });
}

TEST(Series, IsNotComputedIfItsInterpolatedValuesClearIt) {
  const Rig rig(small_header(synth::Motion::drifting, 1024, 256), {});
  const Buffer<std::uint16_t> values(4 * kStripLanes, 7);
  Series series(rig.context);
  series.load({0, 32, values.data(), {}}, 5);
  EXPECT_FALSE(series.confirms([] { return false; }));
  EXPECT_EQ(series.id(Kind::pulse).row, 37U);
  EXPECT_EQ(sum_of(series.values(), 4), 28);
}

}  // namespace
}  // namespace starsieve::cpu
