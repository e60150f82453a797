#include "engine/cpu/kernels/interpolate.h"

#include "engine/base/highway_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/cpu/kernels/interpolate.cpp"
#include <hwy/foreach_target.h>

#include "engine/cpu/kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starsieve::cpu::HWY_NAMESPACE {

int interpolate_rows(const HalfBinRows& source, const RowRecipe* recipes, int first_bin, int strips,
                     std::size_t strip_size, std::uint16_t* out) {
  using D = StripTag<std::int16_t>;
  const StripTag<std::uint16_t> du;
  constexpr int kTaps = kWaterfallTaps.count;
  const std::size_t plane = source.plane_size;
  const int length = source.length;
  auto peak = hn::Zero(du);
  const std::int16_t* const values = source.values;
  const int last = source.spectra - 1;
  // Taps 0, 2 and 4 read neighbours in one pair of planes, and taps 1 and 3 in the other.
  const auto start_of = [&](int t, unsigned tap) {
    const unsigned first = ((recipes[t].first_half_bin + 2 * first_bin) & (2 * length - 1)) + tap;
    return values + (4 * t + 2 * (first & 1)) * plane + first / 2;
  };
  std::array<const std::int16_t*, 2> next = {start_of(0, 0), start_of(0, 1)};
  for (int t = 0; t <= last; ++t) {
    const std::array<const std::int16_t*, 2> from = next;
    next = {start_of(HWY_MIN(t + 1, last), 0), start_of(HWY_MIN(t + 1, last), 1)};
    Complex<D> taps[kTaps];
    for (int j = 0; j < kTaps; ++j) {
      taps[j] = {spread(D(), recipes[t].taps.re[j].data()),
                 spread(D(), recipes[t].taps.im[j].data())};
    }
    std::uint16_t* to = out + t * kStripLanes;
    for (int strip = 0; strip < strips; ++strip, to += strip_size) {
      // A tile's rows are too short for the hardware to see them coming.
      for (const std::int16_t* ahead : next) {
        __builtin_prefetch(ahead + strip * kStripLanes + kBlock);
        __builtin_prefetch(ahead + strip * kStripLanes + kBlock + plane);
      }
      for (int lane = 0; lane < kStripLanes; lane += kLanes<D>) {
        Complex<D> sum{hn::Zero(D()), hn::Zero(D())};
        for (int j = 0; j < kTaps; ++j) {
          const std::int16_t* at = from[j % 2] + strip * kStripLanes + lane + j / 2;
          const auto term =
              times(pinned<D>({hn::LoadU(D(), at), hn::LoadU(D(), at + plane)}), taps[j]);
          sum = pinned(j == 0 ? term : plus(sum, term));
        }
        const auto power = power_of(sum);
        peak = hn::Max(peak, power);
        hn::Store(power, du, to + lane);
      }
    }
  }
  return highest_lane(du, peak);
}

}  // namespace starsieve::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starsieve::cpu {

HWY_EXPORT(interpolate_rows);

int interpolate_strips(const HalfBinRows& source, const RowRecipe* recipes, int first_bin,
                       int strips, std::size_t strip_size, std::uint16_t* out) {
  return HWY_DYNAMIC_DISPATCH(interpolate_rows)(source, recipes, first_bin, strips, strip_size,
                                                out);
}

}  // namespace starsieve::cpu
#endif
