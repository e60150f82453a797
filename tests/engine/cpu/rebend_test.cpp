#include "engine/cpu/kernels/rebend.h"

#include <complex>

#include "engine/cpu/waterfall_taps.h"
#include "tests/engine/cpu/fixed_point.h"
#include "tests/engine/cpu/targets.h"

namespace starsieve::cpu {
namespace {

struct Rebend : testing::Test {
  static constexpr Columns kLayout{8, 32};
  static constexpr int kHalfBins = 512;
  static constexpr int kSpectra = 3;
  static constexpr int kPlaneSize = CentredRows::kLead + kHalfBins / 2 + CentredRows::kTail;
  // The second goes round the end of the band, and the third round all of it.
  static constexpr std::array<RowPart, kSpectra> kParts{
      {{0, 64, 0}, {200, 160, 64}, {8, 608, 224}}};
  static constexpr int kBytes = 832 + BytePlanes::kSpare;

  // Of the usual power, times `size`.
  static HalfBins random_bins(std::uint64_t seed, double size) {
    return {random_parts(kLayout.size(), 3500 * size, 2 * seed),
            random_parts(kLayout.size(), 3500 * size, 2 * seed + 1)};
  }

  std::complex<int> centred(int t, int half_bin) const {
    const int at = half_bin & (kHalfBins - 1);
    return {rows.plane(t, 0, at % 2)[at / 2], rows.plane(t, 1, at % 2)[at / 2]};
  }

  std::complex<int> plain_bytes(const BendFactors& factors, int t, int half_bin) const {
    std::complex<int> sum = centred(t, half_bin);
    for (int j = 0; j < 2; ++j) {
      const std::complex<int> pair = centred(t, half_bin - j - 1) + centred(t, half_bin + j + 1);
      sum += std::complex(
          fixed_product(pair.real(), factors.re[j]) - fixed_product(pair.imag(), factors.im[j]),
          fixed_product(pair.real(), factors.im[j]) + fixed_product(pair.imag(), factors.re[j]));
    }
    return {fixed_product(sum.real(), factors.to_byte), fixed_product(sum.imag(), factors.to_byte)};
  }

  const WaterfallTaps taps;
  Buffer<std::int16_t> values = Buffer<std::int16_t>(CentredRows::kPlanes * kSpectra * kPlaneSize);
  const CentredRows rows{values.data(), kPlaneSize, kHalfBins / 2};
  Buffer<std::int8_t> bytes = Buffer<std::int8_t>(2 * kBytes);
  const BytePlanes out{bytes.data(), &bytes[kBytes]};
};

TEST_F(Rebend, CentresAndHalvesEachHalfBin) {
  const HalfBins bins = random_bins(1, 5);
  on_each_target([&] {
    store_centred(bins, kLayout, rows, 1);
    std::complex<double> turn = 0.5;
    for (int j = -2 * CentredRows::kLead; j < kHalfBins + 2 * CentredRows::kTail; ++j) {
      const std::int16_t* bin = &bins[j & 1][kLayout.offset_of((j & (kHalfBins - 1)) / 2)];
      const std::complex<double> expected = turn * in_block(bin);
      ASSERT_NEAR(rows.plane(1, 0, j & 1)[j >> 1], expected.real(), 0.5) << j;
      ASSERT_NEAR(rows.plane(1, 1, j & 1)[j >> 1], expected.imag(), 0.5) << j;
      turn *= std::complex(0.0, -1.0);
    }
  });
}

TEST_F(Rebend, AppliesItsTapsRoundTheEndOfTheBand) {
  on_each_target([&] {
    for (int t = 0; t < kSpectra; ++t) store_centred(random_bins(t, 1), kLayout, rows, t);
    for (const auto& [bend, first_bin] : {std::pair{-1.6, 0}, {0.3, 224}}) {
      const BendFactors& factors = taps.nearest(bend).factors;
      ASSERT_TRUE(rebend_rows(rows, factors, kParts, first_bin, out));
      for (int t = 0; t < kSpectra; ++t) {
        for (int i = 0; i < kParts[t].count; ++i) {
          ASSERT_EQ(std::complex<int>(out.re[kParts[t].at + i], out.im[kParts[t].at + i]),
                    plain_bytes(factors, t, 2 * (kParts[t].first_bin + first_bin) + i));
        }
      }
    }
  });
}

TEST_F(Rebend, SaysIfAValueOutgrowsAByte) {
  const BendFactors& factors = taps.nearest(0).factors;
  on_each_target([&] {
    for (int plane = 0; plane < CentredRows::kPlanes; ++plane) {
      std::int16_t& value = rows.plane(1, plane / 2, plane % 2)[215];
      for (const int size : {126, -126, 128, -129}) {
        value = static_cast<std::int16_t>(size * 32768 / factors.to_byte);
        EXPECT_EQ(rebend_rows(rows, factors, kParts, 0, out), std::abs(size) < 127) << size;
      }
      value = 0;
    }
  });
}

}  // namespace
}  // namespace starsieve::cpu
