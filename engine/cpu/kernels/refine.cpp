#include "engine/cpu/kernels/refine.h"

#include "engine/base/highway_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/cpu/kernels/refine.cpp"
#include <hwy/foreach_target.h>

#include "engine/cpu/kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starsieve::cpu::HWY_NAMESPACE {

constexpr int kTapsAPlane = FineRecipe::kTapsAPlane;

void combine_taps(int length, const BendTaps& bend, const RealTaps* fractions, std::uint64_t change,
                  std::span<FineRecipe> recipes) {
  constexpr int kReach = 2;  // of a bend
  constexpr int kSize = CentredRows::kPlanes * kTapsAPlane;
  // What each tap of a fraction adds, by whether the first half bin is odd.
  HWY_ALIGN float shares[2][kFractionTaps.count][kSize] = {};
  for (const int odd : {0, 1}) {
    for (int j = 0; j < kFractionTaps.count; ++j) {
      for (int tap = j; tap <= j + 2 * kReach; ++tap) {
        float* share = &shares[odd][j][(tap + odd) % 2 * kTapsAPlane + tap / 2];
        share[0] = bend[std::abs(tap - j - kReach)].real();
        share[kSize / 2] = bend[std::abs(tap - j - kReach)].imag();
      }
    }
  }
  const hn::CappedTag<float, kSize / 2> d;
  for (int t = 0; t < static_cast<int>(recipes.size()); ++t) {
    const TapPlace place = place_taps(kFractionTaps, shift_of(change, length, t), length);
    recipes[t].first_half_bin = place.first_half_bin - kReach;
    for (int lane = 0; lane < kSize; lane += kLanes<decltype(d)>) {
      auto taps = hn::Zero(d);
      for (int j = 0; j < kFractionTaps.count; ++j) {
        taps = hn::MulAdd(hn::Set(d, fractions[place.fraction][j]),
                          hn::Load(d, &shares[place.first_half_bin & 1][j][lane]), taps);
      }
      hn::StoreU(taps, d, &recipes[t].taps[lane]);
    }
  }
}

void refine_rows(const CentredRows& rows, std::span<const FineRecipe> recipes, int bin,
                 float* series) {
  using D = hn::CappedTag<float, kTapsAPlane>;
  const D d;
  const CentredRows source = rows;
  // Lanes are added up for many rows at once, which is quicker than row by row.
  constexpr int kRowsAtOnce = 32;
  HWY_ALIGN float re[kRowsAtOnce][kTapsAPlane];
  HWY_ALIGN float im[kRowsAtOnce][kTapsAPlane];
  for (int row = 0, end = static_cast<int>(recipes.size()); row < end; row += kRowsAtOnce) {
    const int count = HWY_MIN(end - row, kRowsAtOnce);
    for (int i = 0; i < count; ++i) {
      const FineRecipe& recipe = recipes[row + i];
      const std::size_t first = (recipe.first_half_bin + 2 * bin) & (2 * source.bins - 1);
      for (int lane = 0; lane < kTapsAPlane; lane += kLanes<D>) {
        const auto product = [&](int half) HWY_ATTR {
          const std::size_t at = (first + 1 - half) / 2 + lane;
          const float* taps = &recipe.taps[half * kTapsAPlane + lane];
          return times<false, D>({hn::LoadU(d, taps), hn::LoadU(d, taps + 2 * kTapsAPlane)},
                                 {load_as_floats(d, source.plane(row + i, 0, half) + at),
                                  load_as_floats(d, source.plane(row + i, 1, half) + at)});
        };
        const Complex<D> sum = plus(product(0), product(1));
        hn::Store(sum.re, d, &re[i][lane]);
        hn::Store(sum.im, d, &im[i][lane]);
      }
    }
    const auto total = [](const float* x) { return (x[0] + x[1]) + (x[2] + x[3]); };
    for (int i = 0; i < count; ++i) {
      series[row + i] =
          CentredRows::kPowerOfOne * (total(re[i]) * total(re[i]) + total(im[i]) * total(im[i]));
    }
  }
}

}  // namespace starsieve::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starsieve::cpu {

HWY_EXPORT(combine_taps);
HWY_EXPORT(refine_rows);

void plan_refining(int length, const BendTaps& bend, const RealTaps* fractions,
                   std::uint64_t change, std::span<FineRecipe> recipes) {
  HWY_DYNAMIC_DISPATCH(combine_taps)(length, bend, fractions, change, recipes);
}

void refine_series(const CentredRows& rows, std::span<const FineRecipe> recipes, int bin,
                   float* series) {
  HWY_DYNAMIC_DISPATCH(refine_rows)(rows, recipes, bin, series);
}

}  // namespace starsieve::cpu
#endif
