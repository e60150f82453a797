#include "engine/cpu/kernels/fft.h"

#include <numbers>

#include "engine/base/fft.h"
#include "engine/cpu/half_bin_spectrum.h"
#include "engine/synth/noise.h"
#include "tests/engine/cpu/fixed_point.h"
#include "tests/engine/cpu/targets.h"

namespace starsieve::cpu {
namespace {

// The rms of one part of a 16-bit value whose power is kPowerUnit.
constexpr double kUsualPart = 2048;

template <typename T>
Buffer<T> noise_in_blocks(Columns layout, double size) {
  synth::Random random(layout.length());
  Buffer<T> values(layout.size());
  for (T& value : values) value = static_cast<T>(size * std::sqrt(3) * random.uniform(-1, 1));
  return values;
}

template <typename T>
SplitComplex judged_transform(const Buffer<T>& in, Columns layout, bool half_bins) {
  const int length = layout.length();
  SplitComplex values(length);
  for (int n = 0; n < length; ++n) {
    const T* at = &in[layout.offset_of(n)];
    const auto value = std::complex<double>(at[0], at[kBlock]) *
                       std::polar(1.0, half_bins ? std::numbers::pi * n / length : 0);
    values.re[n] = value.real();
    values.im[n] = value.imag();
  }
  return AnyLengthFft(length).transform(values);
}

// Of the bins' errors, as shares of a bin's rms size: their rms, and the worst.
template <typename T>
std::pair<double, double> errors_of(const Buffer<T>& out, const FourStepFft<T>& plan,
                                    const SplitComplex& expected) {
  double energy = 0;
  double squares = 0;
  double worst = 0;
  for (int k = 0; k < plan.output.length(); ++k) {
    const T* at = &out[plan.output.offset_of(k)];
    const std::complex truth(expected.re[k], expected.im[k]);
    const double square = std::norm(std::complex<double>(at[0], at[kBlock]) / plan.gain - truth);
    energy += std::norm(truth);
    squares += square;
    worst = std::max(worst, square);
  }
  return {std::sqrt(squares / energy), std::sqrt(worst * plan.output.length() / energy)};
}

void record_errors(Columns layout, double rms, double worst) {
  testing::Test::RecordProperty(on_target(fmt::format("{} by {}", layout.rows, layout.width)),
                                fmt::format("rms {:.3g}, worst {:.3g}", rms, worst));
}

constexpr std::array<Columns, 8> kFftLayouts = {
    {{16, 16}, {16, 32}, {32, 16}, {32, 64}, {128, 64}, {256, 512}, {1024, 16}, {16, 2048}}};

TEST(ScreenFft, InSinglePrecisionIsWithinItsMargin) {
  for (const Columns layout : kFftLayouts) {
    const FourStepFft<float> plan(layout);
    const Buffer<float> in = noise_in_blocks<float>(layout, 1);
    const SplitComplex expected = judged_transform(in, layout, false);
    on_each_target([&] {
      Buffer<float> out(layout.size());
      Buffer<float> scratch;
      transform(plan, in.data(), out.data(), scratch);
      const auto [rms, worst] = errors_of(out, plan, expected);
      record_errors(layout, rms, worst);
      // Each of the log2(N) stages rounds a few times.
      EXPECT_LT(rms, 0x1p-24 * std::sqrt(3 * std::log2(layout.length())));
      EXPECT_LT(worst, PowerError::of_floats(1).amplitude);
    });
  }
}

// Transforms noise by `run`, which has to give the half bins or the whole ones.
template <typename Run>
void expect_16_bits_to_be_close(const FourStepFft<std::int16_t>& plan, bool half_bins, Run run) {
  const Columns layout = plan.input;
  const auto in = noise_in_blocks<std::int16_t>(layout, kUsualPart / 2);
  const SplitComplex expected = judged_transform(in, layout, half_bins);
  on_each_target([&] {
    Buffer<std::int16_t> out(layout.size());
    Buffer<std::int16_t> scratch;
    const PowerSummary summary = run(in.data(), out.data(), scratch);
    PowerSummary of_out;
    for (int k = 0; k < layout.length(); ++k) {
      const int power = rounded_power(&out[plan.output.offset_of(k)]);
      of_out = {of_out.total + power, std::max(of_out.peak, power)};
    }
    EXPECT_EQ(summary.total, of_out.total);
    EXPECT_EQ(summary.peak, of_out.peak);
    const auto [rms, worst] = errors_of(out, plan, expected);
    record_errors(layout, rms, worst);
    // Fewer than log2(N) / 2 + 2 passes each round two products, at the input's size.
    EXPECT_LT(rms, std::sqrt((std::log2(layout.length()) / 2 + 2) / 6) / (kUsualPart / 2));
    EXPECT_LT(worst, kSigmas * kWaterfallTaps.error / 2);
  });
}

TEST(ScreenFft, In16BitsErrsFarLessThanTheTaps) {
  for (const Columns layout : kFftLayouts) {
    const HalfBinFft plan(layout);
    const int half = layout.rows != 32 ? 1 : 0;
    expect_16_bits_to_be_close(plan.fft, half == 1, [&](auto* in, auto* out, auto& scratch) {
      return transform(plan, in, kAnySize, half, out, scratch);
    });
  }
}

TEST(ScreenFft, In16BitsMultipliesByAWindow) {
  for (const Columns layout : kFftLayouts) {
    const FourStepFft<std::int16_t> plan(layout);
    Buffer<std::int16_t> window(layout.size());
    for (int n = 0; n < layout.length(); ++n) {
      const auto turn = std::polar(32767.0, std::numbers::pi * n / layout.length());
      window[layout.offset_of(n)] = static_cast<std::int16_t>(std::lround(turn.real()));
      window[layout.offset_of(n) + kBlock] = static_cast<std::int16_t>(std::lround(turn.imag()));
    }
    expect_16_bits_to_be_close(plan, true, [&](auto* in, auto* out, auto& scratch) {
      return transform(plan, in, window.data(), out, scratch);
    });
  }
}

// Values of one size and few directions, so that the first sums are often as large as they can be.
TEST(ScreenFft, In16BitsSaturatesEverySumThatCouldOverflow) {
  for (const Columns layout : {Columns{16, 16}, {32, 64}, {64, 64}, {128, 128}}) {
    const HalfBinFft plan(layout);
    HalfBinFft cautious(layout);
    cautious.fft.second_has_room = false;
    for (const double size : {16380.0, 16500.0, 32767.0}) {
      synth::Random random(1);
      Buffer<std::int16_t> in(layout.size());
      for (int n = 0; n < layout.length(); ++n) {
        const auto value =
            std::polar(size, std::floor(random.uniform(0, 8)) * std::numbers::pi / 4);
        in[layout.offset_of(n)] = static_cast<std::int16_t>(value.real());
        in[layout.offset_of(n) + kBlock] = static_cast<std::int16_t>(value.imag());
      }
      on_each_target([&] {
        Buffer<std::int16_t> out(layout.size());
        Buffer<std::int16_t> expected(layout.size());
        Buffer<std::int16_t> scratch;
        for (const int half : {0, 1}) {
          transform(plan, in.data(), size, half, out.data(), scratch);
          transform(cautious, in.data(), kAnySize, half, expected.data(), scratch);
          EXPECT_TRUE(out == expected) << layout.rows << " rows of size " << size;
        }
      });
    }
  }
}

TEST(ScreenFft, TakesShortSpectraSixteenAtATime) {
  for (int length = kShortestFft; length < kShortestFourStep; length *= 2) {
    const Columns layout{1, kBlock * length};
    const Buffer<float> in = noise_in_blocks<float>(layout, 1);
    on_each_target([&] {
      Buffer<float> power(layout.length());
      Buffer<float> scratch;
      short_power_spectra(ColumnFft<float>(length), in.data(), power.data(), scratch);
      for (int run = 0; run < kBlock; ++run) {
        SplitComplex values(length);
        for (int n = 0; n < length; ++n) {
          values.re[n] = in[layout.offset(0, run * length + n)];
          values.im[n] = in[layout.offset(0, run * length + n) + kBlock];
        }
        values = AnyLengthFft(length).transform(values);
        for (int k = 0; k < length; ++k) {
          ASSERT_NEAR(std::sqrt(power[run * length + k]), std::hypot(values.re[k], values.im[k]),
                      PowerError::of_floats(2 * length).amplitude);
        }
      }
    });
  }
}

}  // namespace
}  // namespace starsieve::cpu
