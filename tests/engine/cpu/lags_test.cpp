#include "engine/cpu/kernels/lags.h"

#include <numbers>

#include "tests/engine/cpu/fixed_point.h"
#include "tests/engine/cpu/targets.h"

namespace starsieve::cpu {
namespace {

void expect_separated(Columns layout, int parity) {
  constexpr std::uint16_t kMost = 1024;
  const int length = layout.length();
  const Buffer<std::int16_t> z = random_parts(layout.size() + kBlock, 4000);
  Buffer<std::int16_t> plane(length);
  const auto [energy, peak] = separate_lags(
      z.data(), layout, parity, lag_twiddles(layout, parity).data(), kMost, plane.data());
  double expected_energy = 0;
  double expected_peak = 0;
  for (int q = 0; q < length / 4; ++q) {
    const auto at_m = in_block(&z[layout.offset_of(q)]);
    const auto mirror = std::conj(in_block(&z[layout.offset_of((-q - parity) & (length - 1))]));
    const auto whole = (at_m + mirror) / 2.0;
    const auto halves = (at_m - mirror) / std::complex(0.0, 2.0) *
                        std::polar(1.0, std::numbers::pi * (q + parity / 2.0) / length);
    const std::int16_t* lags = &plane[2 * lag_layout(layout).offset_of(q) - q % kBlock];
    // Each part takes three roundings of a half, and a quarter from the twiddle's.
    ASSERT_LE(std::abs(in_block(lags) - (whole + halves)), 1.75 * std::sqrt(2)) << q;
    ASSERT_LE(std::abs(in_block(lags + kBlockSize) - (whole - halves)), 1.75 * std::sqrt(2)) << q;
    double power = 0;
    for (int part = 0; part < 4; ++part) {
      power += std::round(lags[part * kBlock] * lags[part * kBlock] / 32768.0);
    }
    expected_energy += std::min<double>(power, kMost);
    expected_peak =
        std::max(expected_peak, std::abs(in_block(lags)) + std::abs(in_block(lags + kBlockSize)));
  }
  EXPECT_GE(peak, expected_peak - 1);
  EXPECT_LE(peak, 1.083 * expected_peak + 1);
  EXPECT_EQ(energy, expected_energy);
}

TEST(Lags, AreSeparatedIntoNearAndFar) {
  on_each_target([] {
    for (const Columns layout : {Columns{16, 16}, {32, 64}, {512, 32}}) {
      expect_separated(layout, 0);
      expect_separated(layout, 1);
    }
  });
}

TEST(Lags, AreListedWhereverTheyReachTheBarAtARungOrMidway) {
  constexpr int kSize = 64 * 2 * kBlockSize;
  constexpr int kRows = 8;
  constexpr int kSlowRows = 3;
  constexpr int kBar = 9000;
  const std::array<float, kRateTaps> taps = RateTaps().at(0.5);
  constexpr int kRungs = kRateTaps + kMostGaps - 1;
  std::array<Buffer<std::int16_t>, kRungs> rungs;
  std::array<const std::int16_t*, kRungs> all_planes{};
  std::array<std::int16_t, kRateTaps / 2> midway{};
  for (int j = 0; j < kRungs; ++j) all_planes[j] = (rungs[j] = random_parts(kSize, 5000, j)).data();
  for (int j = 0; j < kRateTaps / 2; ++j) midway[j] = static_cast<std::int16_t>(32768 * taps[j]);
  const auto size_at = [&](int gap, int offset) {
    const std::int16_t* const* planes = &all_planes[gap];
    std::array<double, 3> sizes{};
    for (const int at : {offset, offset + kBlockSize}) {
      std::complex<double> middle = 0;
      for (int j = 0; j < kRateTaps; ++j) middle += in_block(planes[j] + at) * (1.0 * taps[j]);
      sizes[0] += std::abs(in_block(planes[kRateTaps / 2 - 1] + at));
      sizes[1] += std::abs(middle);
      sizes[2] += std::abs(in_block(planes[kRateTaps / 2] + at));
    }
    if (offset / (2 * kBlockSize) % kRows < kSlowRows) sizes[1] = 0;
    return *std::max_element(sizes.begin(), sizes.end());
  };
  // Two values, each of two parts, each of four products that are up to 1 off.
  const double rounding = 2 * std::sqrt(2) * 4 + 1;
  on_each_target([&] {
    std::array<LagGate, kMostGaps> gates;
    for (int gap = 0; gap < kMostGaps; ++gap) gates[gap] = {kBar + 100 * gap, {-1}};
    find_strong_lags(all_planes.data(), kSize, kRows, kSlowRows, midway, gates);
    for (int gap = 0; gap < kMostGaps; ++gap) {
      const auto& [bar, offsets] = gates[gap];
      EXPECT_GT(offsets.size(), 100U);
      EXPECT_GE(offsets.front(), 0);
      for (int lag = 0; lag < kSize / 4; ++lag) {
        const int offset = lag / kBlock * 2 * kBlockSize + lag % kBlock;
        if (std::binary_search(offsets.begin(), offsets.end(), offset)) {
          ASSERT_GE(1.083 * (size_at(gap, offset) + rounding), bar);
        } else {
          ASSERT_LT(size_at(gap, offset) - rounding, bar);
        }
      }
    }
  });
}

}  // namespace
}  // namespace starsieve::cpu
