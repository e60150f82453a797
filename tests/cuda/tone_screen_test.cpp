// The CUDA tone screen, against sums made straight from their definition.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>
#include <utility>

#include "cuda/card_tone_screen.h"
#include "cuda/kernels/tone_kernels.h"
#include "tests/cuda/kernels_fixture.h"

namespace starsieve::gpu {
namespace {

constexpr int kLength = kShortestToneFft;

// Noise, and a drifting tone of `amplitude`, searched at 2 · highest_rate + 1 rates.
ToneInput tone_input(int spectra, int polarisations, int highest_rate, float amplitude) {
  WorkunitHeader header = synth::make_header(synth::Motion::tracking);
  header.nsamples = spectra * kLength;
  header.sample_rate = kLength;
  header.polarisations = polarisations;
  header.analysis.tone_fft_len = kLength;
  header.analysis.tone_max_drift = 2 * highest_rate;
  ToneInput input{TonePlan(header), synth::make_noise(header.nsamples * polarisations, spectra)};
  for (int n = 0; n < header.nsamples; ++n) {
    const double seconds = static_cast<double>(n) / kLength;
    const double turns = 30.3 * seconds + 0.7 * seconds * seconds;
    input.samples[n] += Sample(std::polar<double>(amplitude, -2 * std::numbers::pi * turns));
  }
  return input;
}

// [t][half bin]. Padding a spectrum with zeros gives its half bins.
std::vector<double> defined_waterfall(const ToneInput& input, int rate) {
  const TonePlan& plan = input.plan;
  const Fft fft(plan.half_bins());
  std::vector<double> powers(plan.spectra * plan.half_bins());
  for (int row = 0; row < plan.shape(); ++row) {
    const int t = row % plan.spectra;
    SplitComplex values(plan.half_bins());
    for (int i = 0; i < kLength; ++i) {
      const double spectra = t + static_cast<double>(i) / kLength;
      const std::complex<double> value =
          std::complex<double>(input.samples[row * kLength + i]) *
          std::polar(1.0, 2 * std::numbers::pi * rate * spectra * spectra);
      values.re[i] = value.real();
      values.im[i] = value.imag();
    }
    fft.transform(values.re.data(), values.im.data(), plan.half_bins());
    for (int h = 0; h < plan.half_bins(); ++h) {
      const int at = fft.place(h, plan.half_bins());
      powers[t * plan.half_bins() + h] +=
          std::norm(std::complex(values.re[at], values.im[at])) / kLength;
    }
  }
  return powers;
}

double defined_highest(const TonePlan& plan, const std::vector<double>& waterfall, int rate,
                       int cell) {
  double highest = 0;
  const double* powers = waterfall.data();
  const int half_bins = plan.half_bins();
  for (int slope = plan.lowest_slope(); slope < plan.lowest_slope() + plan.slopes(); ++slope) {
    double sums[kCellWidth] = {};
    for (int t = 0; t < plan.spectra; ++t) {
      const int first = plan.first_start(rate) + cell * kCellWidth + plan.column(slope, t);
      for (int i = 0; i < kCellWidth; ++i)
        sums[i] += powers[t * half_bins + ((first + i) & (half_bins - 1))];
    }
    highest = std::max(highest, *std::max_element(sums, sums + kCellWidth));
  }
  return highest;
}

class ToneKernels : public Kernels {
 protected:
  std::unique_ptr<ToneScreen> tone_screen_for(const ToneInput& input) {
    return make_card_tone_screen(input, control, options,
                                 std::make_shared<Workspace>(std::make_shared<OpenCard>(card)));
  }

  // With a bar of 0 every cell comes back, in order. Each `stride`th is checked.
  void expect_defined_sums(const ToneInput& input, std::size_t stride) {
    const TonePlan& plan = input.plan;
    const auto candidates = tone_screen_for(input)->nominate({0, plan.rate_count(), 0, {}});
    ASSERT_EQ(candidates.size(), plan.rate_count() * plan.cells);
    for (std::size_t place = 0; place < plan.rate_count(); ++place) {
      const int rate = TonePlan::rate_at(place);
      const std::vector<double> waterfall = defined_waterfall(input, rate);
      for (std::size_t cell = place % stride; std::cmp_less(cell, plan.cells); cell += stride) {
        const ToneCandidate& found = candidates[place * plan.cells + cell];
        const double defined = defined_highest(plan, waterfall, rate, static_cast<int>(found.cell));
        ASSERT_EQ(found.place, place);
        EXPECT_NEAR(found.estimate, defined, 1e-4 * defined)
            << "rate " << rate << ", cell " << cell;
        EXPECT_GE(found.ceiling, defined) << "rate " << rate << ", cell " << cell;
      }
    }
  }
};

TEST_F(ToneKernels, FormTheDefinedSumsOfAnyNumberOfSpectra) {
  for (const int spectra : {1, 2, 5, 16, 24, 64, 130}) {
    SCOPED_TRACE(spectra);
    expect_defined_sums(tone_input(spectra, 1, spectra < 64 ? 1 : 0, 0.3F), spectra < 24 ? 1 : 3);
  }
}

TEST_F(ToneKernels, AddTwoPolarisationsOverSeveralPasses) {
  expect_defined_sums(tone_input(3, 2, kMostPassRates / 2 + 1, 0.3F), 1);
}

TEST_F(ToneKernels, KeepEveryCellThatJustReachesTheBarBesideALoudTone) {
  const ToneInput input = tone_input(4, 1, 0, 30);
  const std::vector<double> waterfall = defined_waterfall(input, 0);
  const auto screen = tone_screen_for(input);
  for (int cell = 0; cell < input.plan.cells; ++cell) {
    const double defined = defined_highest(input.plan, waterfall, 0, cell);
    const auto found =
        screen->nominate({0, 1, std::nextafter(static_cast<float>(defined), 0.0F), {}});
    const auto is_it = [&](const ToneCandidate& one) { return std::cmp_equal(one.cell, cell); };
    EXPECT_TRUE(std::ranges::any_of(found, is_it)) << cell;
  }
}

TEST_F(ToneKernels, NominateOnlyTheProbesOfNoise) {
  const ToneInput input = tone_input(8, 1, 1, 0);
  const auto bar = static_cast<float>(input.plan.threshold_for(1e-3));
  const auto found = tone_screen_for(input)->nominate({0, 3, bar, {7}});
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(found[0].place, 2U);
  EXPECT_EQ(found[0].cell, 7U);
  const double defined = defined_highest(input.plan, defined_waterfall(input, -1), -1, 7);
  EXPECT_NEAR(found[0].estimate, defined, 1e-4 * defined);
}

}  // namespace
}  // namespace starsieve::gpu
