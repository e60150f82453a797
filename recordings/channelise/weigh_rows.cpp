#include "recordings/channelise/weigh_rows.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "recordings/channelise/weigh_rows.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace starsieve::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

void weigh_rows_in_vectors(const RowSums& rows) {
  const hn::CappedTag<float, kVectorSlack> d;
  const std::size_t columns = rows.columns;
  const std::size_t decimation = rows.decimation;
  const std::size_t pitch = columns + kVectorSlack;
  float* HWY_RESTRICT sums = rows.sums;
  for (std::size_t column = 0; column < columns; column += hn::Lanes(d)) {
    // Eight sums, in registers. An array will not do, since some hosts' vectors have no fixed size.
    const auto stored = [&](std::size_t i) { return sums + i * pitch + column; };
    auto re0 = hn::LoadU(d, stored(0)), im0 = hn::LoadU(d, stored(1));
    auto re1 = hn::LoadU(d, stored(2)), im1 = hn::LoadU(d, stored(3));
    auto re2 = hn::LoadU(d, stored(4)), im2 = hn::LoadU(d, stored(5));
    auto re3 = hn::LoadU(d, stored(6)), im3 = hn::LoadU(d, stored(7));
    HWY_UNROLL(1)  // unrolled, the loop runs out of registers for its addresses
    for (std::size_t n = column; n < column + kRowsAtOnce * columns; n += columns) {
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

}  // namespace starsieve::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starsieve {

HWY_EXPORT(weigh_rows_in_vectors);

void weigh_rows(const RowSums& rows) { HWY_DYNAMIC_DISPATCH(weigh_rows_in_vectors)(rows); }

}  // namespace starsieve
#endif
