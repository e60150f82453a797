#include "engine/judge/kernels/vector_folds.h"

#include "engine/base/highway_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/judge/kernels/vector_folds.cpp"
#include <hwy/foreach_target.h>

#include "engine/judge/kernels/doubles-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starsieve::judge::HWY_NAMESPACE {

// Calls body(d, i) for vectors that cover `count` values, the last overlapping the one before.
template <typename Body>
HWY_INLINE double highest_over(int count, Body body) {
  const Wide d;
  constexpr int kStep = kLanes<Wide>;
  if (count < kStep) {
    double highest = 0;
    for (int i = 0; i < count; ++i) {
      const double value = hn::GetLane(body(hn::CappedTag<double, 1>(), i));
      highest = HWY_MAX(highest, value);
    }
    return highest;
  }
  // Two chains, since one would wait on each result.
  auto even = body(d, count - kStep);
  auto odd = even;
  int i = 0;
  for (; i + 2 * kStep < count; i += 2 * kStep) {
    even = hn::Max(even, body(d, i));
    odd = hn::Max(odd, body(d, i + kStep));
  }
  if (i + kStep < count) even = hn::Max(even, body(d, i));
  return hn::GetLane(hn::MaxOfLanes(d, hn::Max(even, odd)));
}

// The sums at depth 0 are never stored: each two go straight into one at depth 1.
template <int kCopies>
HWY_INLINE void fold_twice(const double* segment, const FoldFamily& family, int p, double* sums,
                           double (&peaks)[2]) {
  const double* copies[kCopies];
  for (int j = 0; j < kCopies; ++j) copies[j] = segment + family.offset(p, j);
  const auto sum_at = [&](auto d, int i) HWY_ATTR {
    auto sum = hn::LoadU(d, copies[0] + i);
    for (int j = 1; j < kCopies; ++j) sum = hn::Add(sum, hn::LoadU(d, copies[j] + i));
    return sum;
  };
  const int phases = family.phases(p);
  const int half = (phases + 1) / 2;
  const double paired = highest_over(phases / 2, [&](auto d, int i) HWY_ATTR {
    const auto first = sum_at(d, i);
    const auto second = sum_at(d, i + half);
    hn::StoreU(hn::Add(first, second), d, sums + i);
    return hn::Max(first, second);
  });
  const double middle = hn::GetLane(sum_at(hn::CappedTag<double, 1>(), half - 1));
  peaks[0] = HWY_MAX(paired, middle);
  peaks[1] =
      highest_over(phases / 2, [&](auto d, int i) HWY_ATTR { return hn::LoadU(d, sums + i); });
}

void fold_in_vectors(const double* segment, const FoldFamily& family, int p, double* sums,
                     std::span<double> peaks) {
  double shallow[2];
  if (family.copies == 3)
    fold_twice<3>(segment, family, p, sums, shallow);
  else if (family.copies == 4)
    fold_twice<4>(segment, family, p, sums, shallow);
  else
    fold_twice<kMaxCopies>(segment, family, p, sums, shallow);

  int phases = family.phases(p) / 2;
  for (std::size_t depth = 0; depth < peaks.size(); ++depth) {
    if (depth < 2) {
      peaks[depth] = shallow[depth];
      continue;
    }
    const double* first = sums;
    const double* second = sums + (phases + 1) / 2;
    sums += phases;
    phases /= 2;
    peaks[depth] = highest_over(phases, [&](auto d, int i) HWY_ATTR {
      const auto sum = hn::Add(hn::LoadU(d, first + i), hn::LoadU(d, second + i));
      hn::StoreU(sum, d, sums + i);
      return sum;
    });
  }
}

}  // namespace starsieve::judge::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starsieve {
namespace judge {
HWY_EXPORT(fold_in_vectors);
}

void highest_sums(const double* segment, const FoldFamily& family, int p, double* sums,
                  std::span<double> peaks) {
  using namespace judge;
  HWY_DYNAMIC_DISPATCH(fold_in_vectors)(segment, family, p, sums, peaks);
}

}  // namespace starsieve
#endif
