#include "engine/cpu/kernels/rung_survey.h"

#include <map>

#include "engine/cpu/kernels/sub_bands.h"
#include "tests/engine/cpu/fixed_point.h"
#include "tests/engine/cpu/targets.h"

namespace starsieve::cpu {
namespace {

// Noise, with the highest peaks allowed: across the spectrum's end, and across that of a band.
struct PeakedSpectrum {
  explicit PeakedSpectrum(Columns bin_layout) : layout(bin_layout) {
    for (const int half : {0, 1}) {
      bins[half] = random_parts(layout.size(), 3500, half + 1);
      for (const int bin : {0, layout.length() - 1, 189, 190, 191, 192, 193, 194, 195, 196}) {
        bins[half][layout.offset_of(bin)] = bins[half][layout.offset_of(bin) + kBlock] = 14100;
      }
    }
  }

  const std::int16_t* at(int half_bin) const {
    return &bins[half_bin % 2][layout.offset_of(half_bin / 2 % layout.length())];
  }
  double energy_from(int first_bin) const {
    double sum = 0;
    for (int j = 0; j < kSpikeTaps.count; ++j) {
      const bool is_at_end = j < 2 || j >= kSpikeTaps.count - 2;
      sum += rounded_power(at(2 * first_bin + j)) * (is_at_end ? double{kEndWeight} : 1);
    }
    return sum;
  }
  RungSurvey survey(const SurveyWants& wants) const {
    RungSurvey seen;
    survey_bins(bins, layout, wants, seen);
    return seen;
  }

  Columns layout;
  HalfBins bins;
};

void expect_bright_windows(const PeakedSpectrum& spectrum, int bar) {
  constexpr int kRounding = 32;
  const int length = spectrum.layout.length();
  const RungSurvey survey = spectrum.survey({bar, static_cast<std::size_t>(length)});
  EXPECT_TRUE(survey.has_all_windows);
  std::map<int, BrightWindow> listed;
  for (const BrightWindow& window : survey.windows) listed[window.first_bin] = window;
  ASSERT_EQ(listed.size(), survey.windows.size());
  for (int first = 0; first < length; ++first) {
    const double energy = spectrum.energy_from(first);
    if (!listed.contains(first)) {
      ASSERT_LT(energy, bar) << first;
      continue;
    }
    const BrightWindow& window = listed[first];
    ASSERT_GE(energy, bar - kRounding) << first;
    ASSERT_GE(window.energy, energy) << first;
    ASSERT_LE(window.energy, energy + kRounding) << first;
    for (int j = 0; j < kSpikeTaps.count; ++j) {
      ASSERT_EQ(in_window(window, j), in_block(spectrum.at(2 * first + j)));
    }
  }
}

TEST(RungSurvey, ListsEveryWindowThatReachesTheBarOnce) {
  for (const Columns layout : {Columns{64, 32}, {64, 64}}) {
    const PeakedSpectrum spectrum(layout);
    on_each_target([&] {
      for (const int bar : {-1000, 3300, 4500, 30000, 150000}) expect_bright_windows(spectrum, bar);
    });
  }
}

TEST(RungSurvey, SaysWhenThereAreTooManyWindows) {
  const PeakedSpectrum spectrum({64, 32});
  on_each_target([&] {
    const std::size_t count = spectrum.survey({4500, 2048}).windows.size();
    EXPECT_TRUE(spectrum.survey({4500, count}).has_all_windows);
    EXPECT_FALSE(spectrum.survey({4500, count - 1}).has_all_windows);
  });
}

TEST(RungSurvey, CountsEachPowerOnceAndPutsItInTheRipple) {
  for (const Columns layout : {Columns{64, 32}, {128, 64}}) {
    const PeakedSpectrum spectrum(layout);
    on_each_target([&] {
      const RungSurvey survey = spectrum.survey({.ripple = true});
      RungSurvey expected;
      for (int half_bin = 0; half_bin < 2 * layout.length(); ++half_bin) {
        const int power = rounded_power(spectrum.at(half_bin));
        const std::int16_t* pair = &survey.ripple[layout.offset_of(half_bin / 2)];
        ASSERT_EQ(pair[half_bin % 2 * kBlock], 2 * (power - kPowerUnit)) << half_bin;
        expected.totals[half_bin % 2] += power;
        expected.peak = std::max(expected.peak, power);
        if (half_bin % 2 != 0) continue;
        expected.ripple_energy += rounded_power(pair);
        if (std::max(power, rounded_power(spectrum.at(half_bin + 1))) >
            highest_calm_power() * kPowerUnit) {
          expected.ripple_of_tones += std::norm(in_block(pair)) / 32768;
        }
      }
      EXPECT_EQ(survey.totals, expected.totals);
      EXPECT_EQ(survey.peak, expected.peak);
      EXPECT_EQ(survey.ripple_energy, expected.ripple_energy);
      EXPECT_GT(expected.ripple_of_tones, 0);
      EXPECT_NEAR(survey.ripple_of_tones, expected.ripple_of_tones, 1e-6);
      EXPECT_TRUE(survey.windows.empty());
    });
  }
}

}  // namespace
}  // namespace starsieve::cpu
