#include "engine/cpu/kernels/float_fold.h"

#include "tests/engine/cpu/strips.h"
#include "tests/engine/cpu/targets.h"

namespace starsieve::cpu {
namespace {

std::vector<float> plain_peaks(const float* v, const FoldFamily& family, int p, int depths) {
  std::vector<float> sums(family.phases(p));
  for (int j = 0; j < family.copies; ++j) {
    for (int i = 0; i < family.phases(p); ++i) sums[i] += v[i + family.offset(p, j)];
  }
  std::vector<float> peaks;
  for (std::size_t m = sums.size(); std::ssize(peaks) < depths; sums.resize(m /= 2)) {
    peaks.push_back(*std::max_element(sums.begin(), sums.end()));
    for (std::size_t i = 0; i < m / 2; ++i) sums[i] += sums[i + (m + 1) / 2];
  }
  return peaks;
}

// Sums of these whole numbers are exact in any order.
TEST(FloatFold, GivesTheHighestSumOfEachDepth) {
  for (const int rows : {3, 5, 17, 32, 63, 101, 515}) {
    std::vector<float> series = NoiseStrip(rows, rows).series(0);
    std::fill_n(&series[rows], kBlock, 1e9F);
    const FoldPlan plan(rows, 20);
    on_each_target([&] {
      Buffer<float> scratch;
      std::vector<float> peaks(plan.depths);
      for (const FoldFamily& family : plan.families) {
        for (int p = family.top; p > family.bottom; --p) {
          fold_peaks(series.data(), family, p, plan.depths, scratch, peaks.data());
          ASSERT_EQ(peaks, plain_peaks(series.data(), family, p, plan.depths)) << p;
        }
      }
    });
  }
}

}  // namespace
}  // namespace starsieve::cpu
