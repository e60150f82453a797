// The tone screen on made-up machines: its faults, and what it asks of a card.
#include <gtest/gtest.h>

#include "cuda/cuda_screen.h"
#include "tests/cuda/harness.h"
#include "tests/emulator/emulator.h"
#include "tests/tones/defined_sums.h"

namespace starsieve::gpu {
namespace {

class ToneMachine : public testing::Test {
 protected:
  void TearDown() override { emulator::reset(); }

  std::unique_ptr<ToneScreen> screen_on(const emulator::Machine& machine, const ToneInput& input) {
    emulator::reset(machine);
    CardUse use;
    return start_cards({})->make_tone_screen(input, control, use);
  }

  // Of all the rates, with no probe to give the card away.
  bool is_caught(const emulator::Machine& machine, const ToneInput& input) {
    try {
      screen_on(machine, input)->nominate({0, input.plan.rate_count(), 1e6, {}});
    } catch (const ScreenFailure& failure) {
      EXPECT_EQ(failure.cause, ScreenFailure::Cause::miscalculating) << failure.what();
      return true;
    }
    return false;
  }

  RunControl control;
};

TEST_F(ToneMachine, ARateThatComesBackEmptyFailsItsBatchUnlessTheSamplesAreZeros) {
  using emulator::Fault;
  ToneInput input = tone_tests::tone_input(4, 1, 1, 0);
  EXPECT_FALSE(is_caught({}, input));
  for (const Fault fault : {Fault::nan, Fault::zeros, Fault::nothing, Fault::blank_shared}) {
    EXPECT_TRUE(is_caught({.fault = fault}, input)) << static_cast<int>(fault);
  }
  std::ranges::fill(input.samples, 0);
  EXPECT_FALSE(is_caught({}, input));
}

// Kernels that are skipped leave zeros, so each batch fails, but only after all its launches.
TEST_F(ToneMachine, TheLongestSpectraAndTheMostOfThemFitASmallCard) {
  for (const int spectra : {4, kMostToneSpectra}) {
    WorkunitHeader header = synth::make_header(synth::Motion::tracking, 4 * kLongestToneFft);
    header.analysis.tone_fft_len = header.nsamples / spectra;
    const double seconds = static_cast<double>(header.analysis.tone_fft_len) / header.sample_rate;
    header.analysis.tone_max_drift = 8 / (seconds * seconds);
    const ToneInput input = {TonePlan(header), std::vector<Sample>(header.nsamples, 1)};
    EXPECT_TRUE(is_caught({.cards = {{0, 1024}}, .skip_bodies = true}, input));
    const emulator::Counters counted = emulator::counters();
    EXPECT_GT(counted.launches, 0);
    EXPECT_EQ(counted.spinning_waits, 0);
    EXPECT_LE(counted.peak_device_bytes, 0.8 * (1024 << 20));
  }
}

}  // namespace
}  // namespace starsieve::gpu
