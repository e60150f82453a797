#include "engine/judge/waterfall.h"

#include <gtest/gtest.h>

#include <numbers>
#include <numeric>

#include "engine/synth/noise.h"
#include "tests/engine/cpu/targets.h"
#include "tests/engine/small_header.h"

namespace starsieve {
namespace {

SearchInput chirped_noise(int length) {
  WorkunitHeader header = small_header(synth::Motion::drifting, 4500, length);
  add_rates(header, length, 1000);
  return {header, synth::make_noise(header.nsamples, 1)};
}

TEST(Waterfall, DechirpsAtTheRateRoundedToSinglePrecision) {
  const SearchInput input = chirped_noise(64);
  const Step& step = input.plan.schedule.steps.back();
  const long double rate = static_cast<float>(input.plan.chirp_rate(step));
  const int t = 69;
  const int bin = 5;
  std::complex<long double> sum = 0;
  for (int n = 64 * t; n < 64 * (t + 1); ++n) {
    const long double seconds = n / static_cast<long double>(input.plan.header.sample_rate);
    const long double half_turns = rate * seconds * seconds + bin * n / 32.0L;
    sum += std::complex<long double>(input.flat.re[n], input.flat.im[n]) *
           std::polar(1.0L, std::numbers::pi_v<long double> * half_turns);
  }
  Waterfall waterfall(input);
  waterfall.start_step(step, {});
  EXPECT_NEAR(waterfall.spectrum(t)[bin], std::norm(sum), 1e-9 * 64 * input.mean_power);
}

TEST(Waterfall, HasTheSameBitsHoweverItIsAsked) {
  for (const int length : {16, 64, 2048}) {
    const SearchInput input = chirped_noise(length);
    const Step& step = input.plan.schedule.steps.back();
    std::vector<int> all_bins(length - 1);
    std::iota(all_bins.begin(), all_bins.end(), 1);
    Waterfall whole(input);
    Waterfall few(input);
    whole.start_step(step, all_bins);
    few.start_step(step, std::array{3, length - 1});
    for (int t = 0; t < input.plan.of(step).spectra; ++t) {
      for (const int bin : {3, length - 1}) {
        const double power = whole.spectrum(t)[bin];
        ASSERT_EQ(whole.series(bin)[t], power);
        ASSERT_EQ(few.series(bin)[t], power);
        ASSERT_EQ(few.spectrum(t)[bin], power);
      }
    }
  }
}

TEST(Waterfall, GivesProbesASeriesThatIsGoodToEightDigits) {
  for (const int length : {8, 16, 512, 16384}) {
    WorkunitHeader header = small_header(synth::Motion::drifting, 33000, length);
    add_rates(header, length, 1000);
    const SearchInput input(header, synth::make_noise(header.nsamples, 1));
    const std::array bins = {3, length - 1};
    Waterfall exact(input);
    exact.start_step(input.plan.schedule.steps.back(), bins);
    cpu::on_each_target([&] {
      Waterfall rough(input);
      rough.start_step(input.plan.schedule.steps.back(), bins);
      rough.allow_rough_series();
      for (const int bin : bins) {
        for (std::size_t t = 0; t < exact.series(bin).size(); ++t) {
          ASSERT_NEAR(rough.series(bin)[t], exact.series(bin)[t], 1e-8 * length * input.mean_power);
        }
      }
    });
  }
}

}  // namespace
}  // namespace starsieve
