#include "engine/cpu/kernels/interpolate.h"

#include <numbers>

#include "engine/cpu/waterfall_taps.h"
#include "engine/synth/noise.h"
#include "tests/engine/cpu/targets.h"

namespace starsieve::cpu {
namespace {

int fixed_product(int a, int b) { return (a * b + 16384) >> 15; }

std::complex<int> value_of_bytes(std::int16_t bytes) {
  return {(bytes & 255) - kByteZero, (bytes >> 8 & 255) - kByteZero};
}

std::complex<int> tap_of(const ByteTaps& taps, int j) {
  return {taps.im.factors[j][0] >> 8, -(taps.re.factors[j][0] >> 8)};
}

int plain_power(const HalfBinRows& source, const RowRecipe& recipe, int t, int bin) {
  std::complex<int> sum;
  for (int j = 0; j < kWaterfallTaps.count; ++j) {
    const int half_bin = (recipe.first_half_bin + 2 * bin + j) & (2 * source.length - 1);
    sum += tap_of(recipe.taps, j) *
           value_of_bytes(source.values[(2 * t + half_bin % 2) * source.plane_size + half_bin / 2]);
  }
  const int raw = fixed_product(sum.real(), sum.real()) + fixed_product(sum.imag(), sum.imag());
  return raw + fixed_product(raw, recipe.growth[0]);
}

// The values are as large as they may be, so a sum that could overflow would.
TEST(Interpolate, AppliesEachRowsTapsRoundTheEndOfTheBand) {
  constexpr int kLength = 256;
  constexpr int kStrips = 3;
  constexpr int kSpectra = 7;
  constexpr std::size_t kPlaneSize = kLength + kStrips * kStripLanes + kBlock;
  constexpr std::size_t kStripSize = (kSpectra + 1) * kStripLanes;
  constexpr Columns kLayout{8, 32};
  const WaterfallTaps taps;
  std::array<RowRecipe, kSpectra> recipes{{{0}, {1}, {2}, {127}, {300}, {510}, {511}}};
  for (int t = 0; t < kSpectra; ++t) {
    recipes[t].taps = taps.at(t * (taps.exact().entries() - 1) / (kSpectra - 1)).taps;
    recipes[t].growth.fill(static_cast<std::int16_t>(5000 - 5000 * t));
  }
  on_each_target([&] {
    Buffer<std::int16_t> planes(2 * kSpectra * kPlaneSize);
    synth::Random random(1);
    for (int plane = 0; plane < 2 * kSpectra; ++plane) {
      Buffer<std::int16_t> bins(kLayout.size());
      for (int bin = 0; bin < kLength; ++bin) {
        const std::complex<double> value = std::polar(127.0 * 128, random.uniform(0, 7));
        bins[kLayout.offset_of(bin)] = static_cast<std::int16_t>(value.real());
        bins[kLayout.offset_of(bin) + kBlock] = static_cast<std::int16_t>(value.imag());
      }
      store_plane(bins.data(), kLayout, 256, kPlaneSize, &planes[plane * kPlaneSize]);
      for (std::size_t at = 0; at < kPlaneSize; ++at) {
        const std::int16_t* bin = &bins[kLayout.offset_of(static_cast<int>(at % kLength))];
        ASSERT_EQ(value_of_bytes(planes[plane * kPlaneSize + at]),
                  std::complex(fixed_product(bin[0], 256), fixed_product(bin[kBlock], 256)));
      }
    }
    const HalfBinRows source{planes.data(), kPlaneSize, kLength, kSpectra};
    for (const int first_bin : {0, kLength - kStrips * kStripLanes}) {
      Buffer<std::uint16_t> out(kStrips * kStripSize);
      const int peak =
          interpolate_strips(source, recipes.data(), first_bin, kStrips, kStripSize, out.data());
      EXPECT_EQ(peak, *std::max_element(out.begin(), out.end()));
      for (int t = 0; t < kSpectra; ++t) {
        for (int i = 0; i < kStrips * kStripLanes; ++i) {
          ASSERT_EQ(out[i / kStripLanes * kStripSize + t * kStripLanes + i % kStripLanes],
                    plain_power(source, recipes[t], t, first_bin + i));
        }
      }
    }
  });
}

TEST(WaterfallTaps, KeepTheirGainAndStayWithinTheirLimitsInEveryEntry) {
  constexpr int kCount = kWaterfallTaps.count;
  constexpr int kPoints = 4096;
  const std::vector<float> taper = taper_of(kWaterfallTaps, kPoints);
  std::array<std::complex<double>, 2 * kCount - 1> likeness;
  for (int apart = 1 - kCount; apart < kCount; ++apart) {
    for (int n = 0; n < kPoints; ++n) {
      likeness[apart + kCount - 1] +=
          std::polar(1.0 * taper[n] * taper[n] / kPoints, std::numbers::pi * apart * n / kPoints);
    }
  }
  const WaterfallTaps taps;
  double worst_error = 0, worst_gain = 0, most_squares = 0, most_pair = 0, most_sum = 0;
  for (int entry = 0; entry < taps.exact().entries(); ++entry) {
    const auto exact = taps.exact().at(entry);
    const double scale = std::sqrt(taps.at(entry).power_scale);
    std::array<std::complex<double>, kCount> rounded;
    double squares = 0, sizes = 0;
    for (int j = 0; j < kCount; ++j) {
      const std::complex<int> bytes = tap_of(taps.at(entry).taps, j);
      const std::complex<double> tap(bytes.real(), bytes.imag());
      most_pair = std::max(
          most_pair, kByteZero * (std::abs(tap.real()) + std::abs(tap.imag()) + std::abs(tap)));
      sizes += std::abs(tap);
      squares += std::norm(rounded[j] = scale * tap);
    }
    std::complex<double> own, wanted, shared;
    for (int j = 0; j < kCount; ++j) {
      for (int k = 0; k < kCount; ++k) {
        const std::complex<double> like = likeness[j - k + kCount - 1];
        own += like * rounded[j] * std::conj(rounded[k]);
        wanted += like * std::complex<double>(exact[j]) * std::conj(std::complex<double>(exact[k]));
        shared += like * rounded[j] * std::conj(std::complex<double>(exact[k]));
      }
    }
    worst_error =
        std::max(worst_error, std::sqrt(own.real() + wanted.real() - 2 * std::abs(shared)));
    worst_gain = std::max(worst_gain, std::abs(own.real() / wanted.real() - 1));
    most_squares = std::max(most_squares, squares);
    most_sum = std::max(most_sum, kByteZero * sizes);
  }
  RecordProperty("worst rounding error", fmt::format("{:.3g}", worst_error));
  EXPECT_LE(worst_error, WaterfallTaps::kRoundingError);
  EXPECT_LE(worst_gain, 1e-4);
  EXPECT_LE(std::sqrt(most_squares), WaterfallTaps::kMostNoiseGain);
  EXPECT_LE(most_pair, 32767);
  EXPECT_LE(most_sum, 32767);
}

}  // namespace
}  // namespace starsieve::cpu
