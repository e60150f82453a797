#include "recordings/channelise/filter_bank.h"

#include <gtest/gtest.h>

#include <cmath>

#include "engine/synth/noise.h"
#include "engine/synth/tone.h"

namespace starsieve {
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
    for (auto four = bank.next_frames(); !four.empty(); four = bank.next_frames()) {
      for (std::size_t lane = 0; lane < kQuad; ++lane) {
        if (frames++ != kFrames / 2) continue;
        for (const ComplexQuad& channel : four)
          middle.emplace_back(channel.re[lane], channel.im[lane]);
      }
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

TEST(QuadFft, AgreesWithThePlainSum) {
  for (const std::size_t length : {1, 2, 3, 5, 8, 45, 64, 100, 360}) {
    const std::vector<Sample> x = synth::make_noise(length, length);
    std::vector<ComplexQuad> values(length);
    for (std::size_t n = 0; n < length; ++n) {
      values[n] = {Quad{0, 0, x[n].real(), 0}, Quad{0, 0, x[n].imag(), 0}};
    }
    QuadFft(length).transform(values);
    for (std::size_t k = 0; k < length; ++k) {
      const auto wanted = synth::measure_tone({1.0 * length, 1.0 * k, 0}, length, x).front();
      const std::complex<double> got(values[k].re[2], values[k].im[2]);
      ASSERT_LT(std::abs(got - wanted), 2e-6 * std::sqrt(length)) << k << " of " << length;
    }
  }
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
}  // namespace starsieve
