#include "tools/wu/filter_bank.h"

#include <gtest/gtest.h>

#include <cmath>

#include "client/synth/tone.h"

namespace starsieve::wu {
namespace {

constexpr int kFrames = 100;

// The middle frame, out of the reach of the padding, for a tone of amplitude 1 in I/Q.
std::vector<Sample> response_to(const Channels& channels, double offset) {
  std::vector<Sample> input(std::size_t{kFrames} * channels.decimation);
  synth::add_tone({channels.input_rate, -offset, 0}, 1, input);
  FilterBank bank(channels);
  std::vector<Sample> middle;
  int frames = 0;
  const auto drain = [&] {
    for (auto frame = bank.next_frame(); !frame.empty(); frame = bank.next_frame()) {
      if (frames++ == kFrames / 2) middle.assign(frame.begin(), frame.end());
    }
  };
  for (std::size_t first = 0; first < input.size(); first += 77) {
    bank.push(std::span(input).subspan(first, std::min<std::size_t>(77, input.size() - first)));
    drain();
  }
  bank.finish();
  drain();
  EXPECT_EQ(frames, kFrames);
  return middle;
}

TEST(Channels, AreNearTenKilohertzAndOverlap) {
  for (double rate = 15e3; rate < 640e6; rate *= 1.3) {
    const Channels channels(rate);
    EXPECT_NEAR(channels.rate(), 10e3, rate < 100e3 ? 4200 : 1500) << rate;
    EXPECT_LE(16 * channels.decimation, 15 * channels.count) << rate;
  }
}

class FilterBankTest : public testing::TestWithParam<double> {};

TEST_P(FilterBankTest, PassesAllOfAChannelsOwnPartWithoutDelay) {
  const Channels channels(GetParam());
  for (const int channel : {0, channels.count / 2, channels.count - 1}) {
    for (const double place : {-0.5, -0.13, 0.31, 0.5}) {
      const double offset = place * channels.spacing();
      const std::complex<double> got =
          response_to(channels, channels.offset(channel) + offset)[channel];
      // All the frames of a channel may share one constant phase.
      const std::complex<double> phase = response_to(channels, channels.offset(channel))[channel];
      const auto wanted = phase * synth::Tone{channels.rate(), offset, 0}.at(kFrames / 2);
      EXPECT_NEAR(std::abs(phase), 1, 1e-3);
      EXPECT_LT(std::abs(got - wanted), 1e-3) << channel << ' ' << place;
    }
  }
}

TEST_P(FilterBankTest, KeepsNoiseFlatAndOtherChannelsOut) {
  const Channels channels(GetParam());
  if (channels.count == 1) return;
  const auto power = [&](double place) {
    return std::norm(response_to(channels, channels.offset(1) + place * channels.rate())[1]);
  };
  for (double place = 0.46; place <= 0.5; place += 0.005) {
    EXPECT_NEAR(power(place) + power(place - 1), 1, 0.005) << place;
  }
  for (const double place : {0.548, 0.6, 0.75, -0.548, -0.7})
    EXPECT_LT(power(place), 1e-8) << place;
}

INSTANTIATE_TEST_SUITE_P(Rates, FilterBankTest, testing::Values(8e3, 22050, 48e3, 250e3, 600e3));

}  // namespace
}  // namespace starsieve::wu
