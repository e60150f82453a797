#include "engine/plan/flatten.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <numbers>

#include "engine/synth/noise.h"

namespace starsieve {
namespace {

AnalysisSettings smoothing(int chunk, int boxcar) {
  AnalysisSettings settings;
  settings.bsmooth_chunk_size = chunk;
  settings.bsmooth_boxcar_length = boxcar;
  return settings;
}

std::vector<std::complex<double>> plainly_flattened(std::span<const Sample> chunk, int width) {
  const int size = static_cast<int>(chunk.size());
  const auto turn = [&](int u, int n) {
    const int frequency = u - size / 2;
    return std::polar(1.0, 2 * std::numbers::pi * frequency * n / size);
  };
  std::vector<std::complex<double>> spectrum(size);
  for (int u = 0; u < size; ++u) {
    for (int n = 0; n < size; ++n) spectrum[u] += std::complex<double>(chunk[n]) * turn(u, n);
  }
  std::vector<std::complex<double>> flat(size);
  for (int u = 0; u < size; ++u) {
    const int first = std::clamp(u - width / 2 + 1, 0, size - width);
    double mean = 0;
    for (int i = first; i < first + width; ++i) mean += std::norm(spectrum[i]) / width;
    for (int n = 0; n < size; ++n) {
      flat[n] += spectrum[u] / std::sqrt(mean / 2) * std::conj(turn(u, n)) / (1.0 * size);
    }
  }
  return flat;
}

TEST(Flatten, FollowsTheRuleInWholeChunksAndAShorterLastOne) {
  for (const auto& [count, chunk, boxcar] :
       {std::array{128, 64, 16}, {101, 64, 16}, {71, 64, 16}, {65, 64, 64}, {90, 45, 7}}) {
    std::vector<Sample> samples = synth::make_noise(count, 1);
    for (Sample& sample : samples) sample += 1e4F;  // must not blur the means of the bins after it
    const SplitComplex flat = flatten(samples, smoothing(chunk, boxcar));
    ASSERT_EQ(flat.size(), samples.size());
    for (int start = 0; start < count; start += chunk) {
      const int size = std::min(chunk, count - start);
      const auto expected =
          plainly_flattened(std::span(samples).subspan(start, size), std::min(boxcar, size));
      for (int n = 0; n < size; ++n) {
        ASSERT_LT(std::abs(std::complex(flat.re[start + n], flat.im[start + n]) - expected[n]),
                  1e-9)
            << start + n << " of " << count;
      }
    }
  }
}

TEST(Flatten, MakesNoNoiseOfItsOwnRounding) {
  for (const int count : {256, 255}) {
    const SplitComplex flat = flatten(std::vector<Sample>(count, {3, 0}), smoothing(256, 32));
    for (int n = 0; n < count; ++n) {
      ASSERT_NEAR(flat.re[n], std::sqrt(2 * 32) / count, 1e-14);
      ASSERT_NEAR(flat.im[n], 0, 1e-14);
    }
  }
}

TEST(Flatten, LeavesSilenceSilent) {
  const SplitComplex flat = flatten(std::vector<Sample>(100), smoothing(64, 16));
  EXPECT_EQ(flat.re, std::vector<double>(100));
  EXPECT_EQ(flat.im, std::vector<double>(100));
}

}  // namespace
}  // namespace starsieve
