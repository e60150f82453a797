#include "engine/judge/tones/stft.h"

#include <gtest/gtest.h>

#include "engine/synth/noise.h"
#include "tests/engine/moments.h"

namespace starsieve::tones {
namespace {

TEST(Stft, GivesItsSamplesBack) {
  const Fft fft(64);
  for (const int count : {64, 1000, 1024}) {
    const std::vector<Sample> samples = synth::make_noise(count, 1);
    std::vector<Sample> back(count);
    Stft(fft, 64, samples).invert(back);
    for (int n = 0; n < count; ++n) ASSERT_LT(std::abs(back[n] - samples[n]), 1e-5) << n;
  }
}

TEST(Stft, NoiseKeepsItsPower) {
  const Fft fft(256);
  const Stft stft(fft, 256, synth::make_noise(1 << 15, 2));
  Moments powers;
  for (int row = 1; row + 1 < stft.rows(); ++row) {
    for (int bin = 0; bin < 256; ++bin) powers.add(power_of(stft.at(row, bin)));
  }
  EXPECT_NEAR(powers.mean(), 1, 0.02);
}

}  // namespace
}  // namespace starsieve::tones
