// Interference and receivers' faults neither hide a tone nor pass for one.
#include "tests/tones/expectations.h"

namespace starsieve::tone_tests {
namespace {

std::vector<Signal> blanks_for(const SearchResult& result, BlankCause cause) {
  std::vector<Signal> blanks = of_kind(result, Kind::blank);
  std::erase_if(blanks,
                [&](const Signal& blank) { return blank.cause != static_cast<int>(cause); });
  return blanks;
}

std::vector<Planted> comb_of_carriers(int teeth) {
  std::vector<Planted> carriers(teeth);
  for (int i = 0; i < teeth; ++i) carriers[i] = {-580 + 1119.0 * i / teeth, 0, 20.0 * (1 + i * i)};
  return carriers;
}

TEST(ToneInterference, AFaintToneShowsBesideALoudCarrier) {
  for (const double apart : {300.0, -300.0, 40.0}) {
    Scene scene(kNarrow, 20);
    plant_and_expect(scene, {{-11.3, 0, 1e5}, {apart - 11.3, 0.2, 3}});
  }
}

TEST(ToneInterference, AFaintToneShowsThroughACombOfCarriers) {
  std::vector<Planted> planted = comb_of_carriers(30);
  planted.push_back({-200, 3.3, 2});
  Scene scene(kNarrow, 21);
  plant_and_expect(scene, planted);
  EXPECT_EQ(blanks_for(scene.search(), BlankCause::tone).size(), planted.size());
}

TEST(ToneInterference, AtTheLimitTheLoudestAreKeptAndTheRestIsSaidToBeUnsearched) {
  const std::vector<Planted> carriers = comb_of_carriers(14);
  Scene scene(kNarrow, 22);
  for (const Planted& carrier : carriers) scene.add(carrier);
  scene.header.analysis.max_tones = 8;
  const SearchResult result = scene.search();
  const std::vector<Signal> found = of_kind(result, Kind::tone);
  ASSERT_EQ(found.size(), 8U);
  EXPECT_TRUE(scene.is_on(found[0], carriers.back(), 1));
  const std::vector<Signal> crowds = blanks_for(result, BlankCause::crowded);
  ASSERT_EQ(crowds.size(), 1U);
  for (const Planted& carrier : carriers) {
    const auto is_it = [&](const Signal& signal) { return scene.is_on(signal, carrier, 1); };
    EXPECT_TRUE(std::ranges::any_of(found, is_it) || carrier.snr < 1.1 * crowds[0].snr)
        << carrier.snr << " is lost, and the blank says " << crowds[0].snr;
  }
}

TEST(ToneInterference, BroadbandBurstsAreBlankedAndReported) {
  for (const double power : {30.0, 1e4}) {
    Scene scene(kNarrow, 23);
    scene.add_noise(power, -500, 300, 20, 22);
    scene.add_noise(power, -1000, 1000, 70, 70.3);
    plant_and_expect(scene, {{-200, 2.1, 2}});
    const std::vector<Signal> blanks = blanks_for(scene.search(), BlankCause::burst);
    for (const double time : {21.0, 70.15}) {
      EXPECT_TRUE(std::ranges::any_of(blanks, [&](const Signal& blank) {
        return blank.start < time && time < blank.start + blank.duration && blank.duration < 5;
      })) << time;
    }
  }
}

TEST(ToneInterference, ASteepPassbandIsNoTone) {
  for (const double edge_hertz : {5.0, 40.0}) {
    Scene scene(kNarrow, 24);
    const Planted tone{100, 2.5, 2};
    scene.add(tone);
    scene.filter([&](double freq) {
      return 1e-4 + (1 + freq / 1500) / (1 + std::exp((std::abs(freq) - 450) / edge_hertz));
    });
    expect_just(scene, {tone});
  }
}

TEST(ToneInterference, TheSheerEdgeOfABandOfNoiseIsNoTone) {
  for (int shift = 0; shift < 6; ++shift) {
    Scene scene(kNarrow, 3 + shift);
    scene.add_noise(shift % 2 == 0 ? 5 : 300, 100 + 0.9 * shift, 400 + 1.7 * shift, 0, 200);
    plant_and_expect(scene, {{-300, 1, 2}});
  }
}

TEST(ToneInterference, AGainThatStepsIsNoTone) {
  Scene scene(kNarrow, 25);
  const Planted tone{100, -2.5, 2};
  scene.add(tone);
  for (std::size_t n = 0; n < scene.samples.size(); ++n) {
    scene.samples[n] *= n / 20000 % 2 == 0 ? 1.0F : 1.5F;
  }
  expect_just(scene, {tone});
}

TEST(ToneInterference, LostSamplesAreReportedAndCostOnlyTheirShare) {
  for (const double snr : {2.5, 1e5}) {
    Scene scene(kNarrow, 26);
    const Planted tone{100, -2.5, snr};
    scene.add(tone);
    std::fill_n(scene.samples.begin() + 40000, 12000, Sample());
    expect_just(scene, {tone});
    const std::vector<Signal> gaps = blanks_for(scene.search(), BlankCause::empty);
    ASSERT_EQ(gaps.size(), 1U);
    EXPECT_NEAR(gaps[0].start, 40000 / scene.header.sample_rate, 0.3);
    EXPECT_NEAR(gaps[0].duration, 12000 / scene.header.sample_rate, 0.6);
  }
}

TEST(ToneInterference, ZerosAreUnsearchedAndAToneWithNoNoiseIsOneRow) {
  Scene scene(kNarrow, 27);
  std::ranges::fill(scene.samples, Sample());
  const SearchResult result = scene.search();
  EXPECT_TRUE(of_kind(result, Kind::tone).empty());
  EXPECT_FALSE(blanks_for(result, BlankCause::empty).empty());
  for (const Planted& tone : {Planted{0, 0, 1e3}, Planted{-99.9, 1.5, 1e3}}) {
    std::ranges::fill(scene.samples, Sample());
    scene.add(tone);
    const std::vector<Signal> found = scene.tones();
    ASSERT_EQ(found.size(), 1U) << tone.freq;
    EXPECT_TRUE(scene.is_on(found[0], tone, 1));
  }
}

}  // namespace
}  // namespace starsieve::tone_tests
