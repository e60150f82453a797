#include "recordings/channelise/weigh_rows.h"

#include "engine/base/highway_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "recordings/channelise/weigh_rows.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace starsieve::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// Adds those from input value `first` to before `end`.
HWY_INLINE void add_rows(const RowSums& rows, std::size_t first, std::size_t end) {
  const hn::CappedTag<float, kVectorSlack> d;
  const std::size_t columns = rows.columns;
  const std::size_t decimation = rows.decimation;
  const std::size_t pitch = sums_pitch(columns);
  float* HWY_RESTRICT sums = rows.sums;
  for (std::size_t column = 0; column < columns; column += hn::Lanes(d)) {
    // Eight sums, in registers. An array will not do, since some hosts' vectors have no fixed size.
    const auto stored = [&](std::size_t i) { return sums + i * pitch + column; };
    const auto so_far = [&](std::size_t i)
                            HWY_ATTR { return first == 0 ? hn::Zero(d) : hn::LoadU(d, stored(i)); };
    auto re0 = so_far(0), im0 = so_far(1);
    auto re1 = so_far(2), im1 = so_far(3);
    auto re2 = so_far(4), im2 = so_far(5);
    auto re3 = so_far(6), im3 = so_far(7);
    HWY_UNROLL(1)  // unrolled, the loop runs out of registers for its addresses
    for (std::size_t n = first + column; n < end; n += columns) {
      const auto re = hn::LoadU(d, rows.re + n);
      const auto im = hn::LoadU(d, rows.im + n);
      const float* taps = rows.taps + n;
      auto weight = hn::LoadU(d, taps + 3 * decimation);
      re0 = hn::MulAdd(weight, re, re0), im0 = hn::MulAdd(weight, im, im0);
      weight = hn::LoadU(d, taps + 2 * decimation);
      re1 = hn::MulAdd(weight, re, re1), im1 = hn::MulAdd(weight, im, im1);
      weight = hn::LoadU(d, taps + decimation);
      re2 = hn::MulAdd(weight, re, re2), im2 = hn::MulAdd(weight, im, im2);
      weight = hn::LoadU(d, taps);
      re3 = hn::MulAdd(weight, re, re3), im3 = hn::MulAdd(weight, im, im3);
    }
    hn::StoreU(re0, d, stored(0)), hn::StoreU(im0, d, stored(1));
    hn::StoreU(re1, d, stored(2)), hn::StoreU(im1, d, stored(3));
    hn::StoreU(re2, d, stored(4)), hn::StoreU(im2, d, stored(5));
    hn::StoreU(re3, d, stored(6)), hn::StoreU(im3, d, stored(7));
  }
}

void weigh_rows_in_vectors(const RowSums& rows) {
  // The rows of a narrow band all fit the cache. Of a wide one, more than a few evict each other.
  const std::size_t at_once = (rows.columns <= 32 ? rows.rows : 7) * rows.columns;
  const std::size_t end = rows.rows * rows.columns;
  for (std::size_t first = 0; first < end; first += at_once) {
    add_rows(rows, first, HWY_MIN(first + at_once, end));
  }
}

}  // namespace starsieve::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starsieve {

HWY_EXPORT(weigh_rows_in_vectors);

void weigh_rows(const RowSums& rows) { HWY_DYNAMIC_DISPATCH(weigh_rows_in_vectors)(rows); }

}  // namespace starsieve
#endif
