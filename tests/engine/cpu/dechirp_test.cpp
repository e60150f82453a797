#include "engine/cpu/kernels/dechirp.h"

#include <numbers>

#include "engine/synth/noise.h"
#include "tests/engine/cpu/targets.h"

namespace starsieve::cpu {
namespace {

// Samples at an odd address, far into a recording, with phases of many whole turns.
struct Dechirp : testing::Test {
  static constexpr int kCount = 6144;

  Dechirp() {
    synth::Random random(1);
    for (int i = 0; i <= kCount; ++i) {
      const Sample sample = random.noise();
      re.push_back(sample.real());
      im.push_back(sample.imag());
    }
    chirped = {&re[1], &im[1], 16'000'001, random.bits(), random.bits()};
    for (std::uint64_t i = 0; i < kCount; ++i) {
      const std::uint64_t n = chirped.origin + i;
      const auto turns = static_cast<double>(chirped.quadratic * n * n + chirped.linear * i);
      expected.push_back(std::complex<double>(chirped.re[i], chirped.im[i]) *
                         std::polar(1.0, 2 * std::numbers::pi * 0x1p-64 * turns));
    }
  }

  template <typename T>
  static std::complex<double> value_at(const Buffer<T>& out, Columns layout, int index) {
    const std::size_t at = layout.offset(index / layout.width, index % layout.width);
    return {static_cast<double>(out[at]), static_cast<double>(out[at + kBlock])};
  }

  // The series' 5e-7, 16² units of 2^-32 turns from the lanes' phases, and a few roundings.
  static constexpr double kFloatError = 1.5e-6;
  std::vector<float> re;
  std::vector<float> im;
  Chirped chirped;
  std::vector<std::complex<double>> expected;
};

TEST_F(Dechirp, TurnsEachSampleByItsPhase) {
  on_each_target([&] {
    for (const Columns layout : {Columns{1, 16}, {1, 48}, {3, 32}, {32, 64}}) {
      Buffer<float> out(layout.size());
      dechirp(chirped, layout, out.data());
      for (int i = 0; i < layout.length(); ++i) {
        ASSERT_LE(std::abs(value_at(out, layout, i) - expected[i]),
                  kFloatError * std::abs(expected[i]));
      }
    }
  });
}

TEST_F(Dechirp, ScalesAndTapersTo16Bits) {
  const Columns layout{16, 32};
  std::vector<float> taper(layout.length());
  for (int i = 0; i < layout.length(); ++i) taper[i] = 0.5F + static_cast<float>(i) / 512;
  on_each_target([&] {
    Buffer<std::int16_t> out(layout.size());
    const double energy = dechirp(chirped, layout, 1000, taper.data(), out.data());
    double expected_energy = 0;
    for (int i = 0; i < layout.length(); ++i) {
      const std::complex<double> value = 1000.0 * taper[i] * expected[i];
      expected_energy += std::norm(value);
      ASSERT_LE(std::abs(value_at(out, layout, i) - value),
                std::sqrt(0.5) + 1e-4 * std::abs(value));
    }
    EXPECT_NEAR(energy, expected_energy, 2e-4 * energy);
  });
}

TEST_F(Dechirp, SumsTheSeriesOfOneBin) {
  on_each_target([&] {
    for (const int length : {16, 256, 2048}) {
      std::array<float, 3> powers{};
      dechirp_and_sum(chirped, length, 3, powers.data());
      for (int run = 0; run < 3; ++run) {
        std::complex<double> sum = 0;
        for (int i = 0; i < length; ++i) sum += expected[run * length + i];
        EXPECT_NEAR(std::sqrt(powers[run]), std::abs(sum), 3 * kFloatError * std::sqrt(length));
      }
    }
  });
}

}  // namespace
}  // namespace starsieve::cpu
