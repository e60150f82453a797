// The judge's kernels have the very bits of its plain arithmetic, on every instruction set.
#include <gtest/gtest.h>

#include "engine/base/limits.h"
#include "engine/judge/kernels/vector_folds.h"
#include "engine/judge/kernels/vector_spectra.h"
#include "engine/judge/plain.h"
#include "tests/engine/cpu/targets.h"
#include "tests/engine/judge/rows.h"

namespace starsieve {
namespace {

struct JudgeKernels : testing::Test {
  static constexpr int kLongest = 1 << 17;
  // Those that are powers of two put phases on quarter turns, and on the ties between them.
  static constexpr std::array kTurns = {0.0, 0.5, -0.125, 0x1p-9, 5.2e-7, -3.1e-11, 0.4999999};

  JudgeKernels() {
    synth::Random random(1);
    for (std::size_t n = 0; n < noise.size(); ++n) {
      noise.re[n] = random.uniform(-1, 1);
      noise.im[n] = random.uniform(-1, 1);
    }
  }

  SplitComplex dechirped(double turns, int length, int t) const {
    SplitComplex values(length);
    plain::dechirp(chirped(turns), t, values);
    return values;
  }
  ChirpedSamples chirped(double turns) const { return {noise.re.data(), noise.im.data(), turns}; }

  const Fft fft{kLongest};
  SplitComplex noise{2 * kLongest};
};

TEST_F(JudgeKernels, TransformAsThePlainJudgeDoes) {
  VectorSpectra kernels(fft);
  for (int length = VectorSpectra::kShortest; length <= kLongest; length *= 2) {
    for (const double turns : kTurns) {
      if (length > 4096 && turns != kTurns[4]) continue;
      const int t = 2 * kLongest / length - 1;
      SplitComplex values = dechirped(turns, length, t);
      std::vector<double> expected(length);
      plain::power_spectrum(fft, values, expected.data());
      cpu::on_each_target([&] {
        std::vector<double> power(length);
        kernels.power_spectrum(chirped(turns), length, t, power.data());
        EXPECT_TRUE(power == expected) << "length " << length << ", turns " << turns;
      });
    }
  }
}

TEST_F(JudgeKernels, DechirpTheLastSamplesThatAWorkunitMayHave) {
  constexpr int kLength = 64;
  constexpr int kLastT = limits::kSamples / kLength - 1;
  std::vector<double> samples(limits::kSamples);
  std::copy_n(noise.re.begin(), kLength, samples.end() - kLength);
  VectorSpectra kernels(fft);
  for (const double turns : kTurns) {
    const ChirpedSamples last{samples.data(), samples.data(), turns};
    SplitComplex values(kLength);
    plain::dechirp(last, kLastT, values);
    std::vector<double> expected(kLength);
    plain::power_spectrum(fft, values, expected.data());
    cpu::on_each_target([&] {
      std::vector<double> power(kLength);
      kernels.power_spectrum(last, kLength, kLastT, power.data());
      EXPECT_EQ(power, expected) << turns;
    });
  }
}

TEST_F(JudgeKernels, MakeSeriesAsThePlainJudgeDoes) {
  VectorSpectra kernels(fft);
  for (const auto& [length, spectra] :
       {std::pair{8, 67}, {16, 33}, {32, 37}, {64, 8}, {512, 3}, {16384, 2}}) {
    const std::array bins = {1, 2, 3, length / 4, length / 2, length / 3 * 2, length - 1};
    std::vector<double> expected;
    SplitComplex scratch(length / 2);
    for (const int bin : bins) {
      for (int t = 0; t < spectra; ++t) {
        const SplitComplex values = dechirped(kTurns[4], length, t);
        expected.push_back(fft.power_of_bin(values.re.data(), values.im.data(), length, bin,
                                            scratch.re.data(), scratch.im.data()));
      }
    }
    cpu::on_each_target([&, n = length, count = spectra] {
      std::vector<double> power(expected.size());
      kernels.series(chirped(kTurns[4]), n, count, bins, power.data());
      EXPECT_EQ(power, expected) << "length " << n;
    });
  }
}

TEST_F(JudgeKernels, TakeTheCosineTransformAsThePlainJudgeDoes) {
  VectorSpectra kernels(fft);
  for (const int length : {64, 128, kLongest, 256, 2048, 4096, 8192}) {
    const std::vector<double> power = noise_row(length, length);
    const std::vector<double> expected = plain::squared_cosine_transform(power, fft);
    cpu::on_each_target([&] {
      const std::span<const double> squares = kernels.squared_cosine_transform(power);
      EXPECT_TRUE(std::ranges::equal(squares, expected)) << "length " << length;
    });
  }
}

TEST_F(JudgeKernels, FoldAsThePlainJudgeDoes) {
  for (const int length : {3, 17, 32, 99, 479}) {
    const FoldPlan plan(length, 19);
    const std::vector<double> segment = noise_row(length, length);
    std::vector<double> sums(length / 3 + 1);
    for (const FoldFamily& family : plan.families) {
      for (int p = family.top; p > family.bottom; --p) {
        std::vector<double> expected(plan.depths);
        for (int depth = 0; depth < plan.depths; ++depth) {
          expected[depth] = max_of(plain::fold(segment.data(), family, p, depth, sums.data()));
        }
        cpu::on_each_target([&] {
          std::vector<double> peaks(plan.depths);
          highest_sums(segment.data(), family, p, sums.data(), peaks);
          EXPECT_EQ(peaks, expected) << family.copies << " copies, p = " << p << " of " << length;
        });
      }
    }
  }
}

}  // namespace
}  // namespace starsieve
