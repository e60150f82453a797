// Each tone gives one row, whose numbers hold.
#include <numbers>

#include "engine/synth/noise.h"
#include "tests/tones/expectations.h"

namespace starsieve::tone_tests {
namespace {

TEST(ToneFinder, NoiseGivesOnlyABest) {
  const SearchResult result = Scene(kNarrow, 1).search();
  EXPECT_TRUE(result.signals.empty());
  ASSERT_TRUE(result.state.best[Kind::tone]);
  const Signal& best = result.state.best[Kind::tone]->signal;
  EXPECT_GT(best.peak_power, 1.5 * best.mean_power);
  EXPECT_LT(best.peak_power, best.thresh);
  EXPECT_FALSE(result.state.best[Kind::spike]);
}

TEST(ToneFinder, GivesOneRowAtAnyStrength) {
  std::uint64_t seed = 10;
  for (const double snr : {1.2, 2.0, 4.0, 10.0, 1e2, 1e3, 1e4, 1e5, 1e6}) {
    for (const double drift : {0.0, 0.013, -1.7, 3.9}) {
      SCOPED_TRACE(drift);
      Scene scene(kNarrow, ++seed);
      plant_and_expect(scene, {{-150.37 + static_cast<double>(seed), drift, snr}});
    }
  }
}

TEST(ToneFinder, FollowsTheFastestDriftInAProductionWorkunit) {
  Scene scene({}, 2);
  plant_and_expect(scene, {{-4000, 19.9, 1.2}, {3000, -20, 1e6}, {-1000, 13.7, 30}});
}

TEST(ToneFinder, ALoudToneIsFoundBeyondTheDriftAskedFor) {
  Scene scene(kNarrow, 3);
  plant_and_expect(scene, {{-450, 8.5, 1e3}});
}

TEST(ToneFinder, ATrackMayWrapRoundTheBand) {
  for (const double snr : {2.0, 1e4}) {
    Scene scene(kNarrow, 4);
    plant_and_expect(scene, {{500, 3, snr}});
  }
}

TEST(ToneFinder, TonesThatCrossStayTwo) {
  for (const double snr : {3.0, 100.0, 1e5}) {
    Scene scene(kNarrow, 5);
    plant_and_expect(scene, {{-100, 2, 1e5}, {100, -1.5, snr}});
  }
}

TEST(ToneFinder, ALouderToneThatOnlyPassesThroughLendsNoPower) {
  for (const double drift : {-4.0, -1.0}) {
    Scene scene(kNarrow, 5);
    plant_and_expect(scene, {{100, 1, 30}, {150 - 50 * drift, drift, 1e4, 42, 58}});
  }
}

TEST(ToneFinder, AToneIsMeasuredWhereALouderOneLeavesItClear) {
  Scene scene(kNarrow, 5);
  plant_and_expect(scene, {{100, 1.5, 1000}, {117, 1.25, 40}});
}

TEST(ToneFinder, AWebOfLoudTonesStaysApart) {
  Scene scene(kNarrow, 16);
  synth::Random random(16);
  std::vector<Planted> planted;
  for (int i = 0; i < 20; ++i) {
    const double drift = 8 * random.uniform() - 4;
    const double snr = std::pow(10, 2 + 4 * random.uniform());
    scene.add(planted.emplace_back(Planted{60.0 * (i - 10) - 53 * drift, drift, snr}));
  }
  const std::vector<Signal> found = scene.tones();
  EXPECT_EQ(found.size(), planted.size());
  for (const Planted& tone : planted) {
    const auto is_it = [&](const Signal& signal) { return scene.is_on(signal, tone, 2); };
    EXPECT_EQ(std::ranges::count_if(found, is_it), 1) << tone.snr << " at " << tone.freq;
  }
}

TEST(ToneFinder, AToneThatWandersIsOneRowWithAWidth) {
  for (const double snr : {30.0, 1e3, 1e6}) {
    for (const double hertz : {1.0, 3.0, 8.0}) {
      SCOPED_TRACE(testing::Message() << "snr " << snr << ", by " << hertz << " Hz");
      const auto stray = [&](double time) {
        return hertz * std::sin(2 * std::numbers::pi * time / 37);
      };
      const Planted tone{.freq = 40, .drift = 0.7, .snr = snr, .stray = stray};
      Scene scene(kNarrow, 6);
      scene.add(tone);
      const std::vector<Signal> found = scene.tones();
      ASSERT_EQ(found.size(), 1U);
      expect_within_errors(scene, found[0], tone);
      EXPECT_GT(found[0].width, hertz);
    }
  }
}

TEST(ToneFinder, ADriftThatChangesIsOneRowWithACurvature) {
  constexpr double kCurvature = 0.02;
  for (const double snr : {30.0, 1e5}) {
    Scene scene(kNarrow, 7);
    const auto stray = [&](double time) {
      return kCurvature / 2 * std::pow(time - scene.seconds() / 2, 2);
    };
    scene.add({.freq = 40, .drift = -1, .snr = snr, .stray = stray});
    const std::vector<Signal> found = scene.tones();
    ASSERT_EQ(found.size(), 1U) << snr;
    EXPECT_NEAR(found[0].chirp_rate, -1, 3 * found[0].drift_error);
    EXPECT_NEAR(found[0].curvature, kCurvature, kCurvature / 4);
  }
}

TEST(ToneFinder, AKeyedToneIsOneRow) {
  for (const double snr : {20.0, 1e5}) {
    Scene scene(kNarrow, 8);
    for (int on = 0; on < 100; on += 12) scene.add({25, 0.4, snr, 1.0 * on, on + 5.0});
    const std::vector<Signal> found = scene.tones();
    ASSERT_EQ(found.size(), 1U) << snr;
    EXPECT_TRUE(scene.is_on(found[0], {25, 0.4}, 2));
  }
}

TEST(ToneFinder, ABeaconIsOneRowAcrossLongSilences) {
  Scene scene(kNarrow, 15);
  for (int on = 0; on < 100; on += 30) scene.add({25, 0.4, 50, 1.0 * on, on + 4.0});
  EXPECT_EQ(scene.tones().size(), 1U);
}

TEST(ToneFinder, AToneThatComesAndGoesSaysWhen) {
  for (const double snr : {8.0, 1e3, 1e6}) {
    Scene scene(kNarrow, 9);
    plant_and_expect(scene, {{-30, 1.1, snr, 30, 70}});
    const Signal found = scene.tones().at(0);
    EXPECT_NEAR(found.start, 30, 2);
    EXPECT_NEAR(found.duration, 40, 4);
  }
}

TEST(ToneFinder, ABurstTooShortToShowADriftClaimsNone) {
  for (const double snr : {2e3, 1e6}) {
    const Planted burst{100, 0, snr, 50, 50.2};
    Scene scene(kNarrow, 11);
    scene.add(burst);
    const std::vector<Signal> found = scene.tones();
    ASSERT_EQ(found.size(), 1U) << snr;
    EXPECT_EQ(found[0].drift_resolved, 0);
    EXPECT_EQ(found[0].chirp_rate, 0);
    EXPECT_NEAR(scene.miss(found[0], burst), 0, 5);
    EXPECT_NEAR(found[0].start + found[0].duration / 2, 50.1, 0.5);
  }
}

TEST(ToneFinder, TwoPolarisationsAndLongerSpectraEachReachDeeper) {
  const auto found_of_ten = [](Layout layout) {
    layout.max_drift = 0.5;
    layout.false_alarms = 0.01;
    Scene scene(layout, 12);
    std::vector<Planted> planted(10);
    for (int i = 0; i < 10; ++i) planted[i] = {-500 + 100.3 * i, 0.09 * (i - 5), 0.55};
    for (const Planted& tone : planted) scene.add(tone);
    return std::ranges::count_if(scene.tones(), [&](const Signal& signal) {
      return std::ranges::any_of(planted,
                                 [&](const Planted& tone) { return scene.is_on(signal, tone, 1); });
    });
  };
  Layout both = kNarrow;
  both.polarisations = 2;
  Layout deep = kNarrow;
  deep.depth = Depth::deep;
  const auto plain = found_of_ten(kNarrow);
  EXPECT_GT(found_of_ten(both), plain + 2);
  EXPECT_GT(found_of_ten(deep), plain + 2);
}

TEST(ToneFinder, ReportsOnlyTracksThatAreInItsOwnBandHalfWay) {
  for (const double snr : {2.0, 1e4}) {
    Scene scene(kNarrow, 13);
    scene.header.own_low = scene.header.base - 200;
    scene.header.own_high = scene.header.base + 200;
    const Planted comes_in{-350, 3, snr};
    scene.add(comes_in);
    scene.add({150, 2, snr});
    expect_just(scene, {comes_in});
  }
}

TEST(ToneFinder, TakesAnyLengthFromOneSpectrumUp) {
  for (const std::int64_t samples : {256, 700, 2048, 2500, 5000, 12345, 100001}) {
    SCOPED_TRACE(samples);
    Layout layout = kNarrow;
    layout.samples = samples;
    Scene scene(layout, 14);
    EXPECT_TRUE(scene.tones().empty());
    for (const double energy : {150.0, 3e3, 1e6}) {
      Scene with_tone = scene;
      plant_and_expect(with_tone, {{77, 2.5, energy / scene.seconds()}});
    }
  }
}

}  // namespace
}  // namespace starsieve::tone_tests
