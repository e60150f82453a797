#include "engine/cpu/kernels/float_fold.h"

#include "engine/base/highway_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/cpu/kernels/float_fold.cpp"
#include <hwy/foreach_target.h>

#include "engine/cpu/kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starsieve::cpu::HWY_NAMESPACE {

// Sets sums[i] = sum_at(i), perhaps past the last phase too, and returns the highest.
template <typename SumAt>
HWY_INLINE float store_sums(int phases, float* sums, SumAt sum_at) {
  const BlockTag<float> d;
  auto highest = hn::Zero(d);
  int i = 0;
  for (; i + kLanes<BlockTag<float>> < phases; i += kLanes<BlockTag<float>>) {
    const auto sum = sum_at(i);
    highest = hn::Max(highest, sum);
    hn::Store(sum, d, sums + i);
  }
  const auto last = hn::IfThenElseZero(hn::FirstN(d, phases - i), sum_at(i));
  hn::Store(last, d, sums + i);
  return hn::GetLane(hn::MaxOfLanes(d, hn::Max(highest, last)));
}

void fold_floats(const float* segment, const FoldFamily& family, int p, int depths, float* sums,
                 float* peaks) {
  const BlockTag<float> d;
  const int copies = family.copies;
  const float* copy[kMaxCopies] = {};
  for (int j = 0; j < copies; ++j) copy[j] = segment + family.offset(p, j);
  int phases = family.phases(p);
  peaks[0] = store_sums(phases, sums, [&](int i) HWY_ATTR {
    auto sum = hn::Add(hn::Add(hn::LoadU(d, copy[0] + i), hn::LoadU(d, copy[1] + i)),
                       hn::LoadU(d, copy[2] + i));
    if (copies > 3) sum = hn::Add(sum, hn::LoadU(d, copy[3] + i));
    if (copies > 4) sum = hn::Add(sum, hn::LoadU(d, copy[4] + i));
    return sum;
  });
  for (int depth = 1; depth < depths; ++depth) {
    const float* second = sums + (phases + 1) / 2;
    phases /= 2;
    peaks[depth] = store_sums(phases, sums, [&](int i) HWY_ATTR {
      return hn::Add(hn::Load(d, sums + i), hn::LoadU(d, second + i));
    });
  }
}

}  // namespace starsieve::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starsieve::cpu {

HWY_EXPORT(fold_floats);

void fold_peaks(const float* segment, const FoldFamily& family, int p, int depths,
                Buffer<float>& scratch, float* peaks) {
  float* sums = with_room(scratch, family.phases(p) + kBlockSize);
  HWY_DYNAMIC_DISPATCH(fold_floats)(segment, family, p, depths, sums, peaks);
}

}  // namespace starsieve::cpu
#endif
