#include "client/cpu/kernels/interpolate.h"

#include "client/cpu/kernels/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "client/cpu/kernels/interpolate.cpp"
#include <hwy/foreach_target.h>

#include "client/cpu/kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starsieve::cpu::HWY_NAMESPACE {

int interpolate_rows(const HalfBinRows& source, const RowShifts& shifts, int first_bin, int strips,
                     std::size_t strip_size, std::uint16_t* out) {
  using D = StripTag<std::int16_t>;
  const StripTag<std::uint16_t> du;
  constexpr int kTaps = kWaterfallTaps.count;
  const std::size_t plane = source.plane_size;
  const int length = source.length;
  auto peak = hn::Zero(du);
  std::uint64_t shift = shifts.shift;
  for (int t = 0; t < source.spectra; ++t, shift += shifts.shift_step) {
    const TapPlace place = place_taps(kWaterfallTaps, shift, length);
    const std::int16_t* row = source.values + 4 * plane * t;
    const int first = (place.first_half_bin + 2 * first_bin) & (2 * length - 1);
    // Taps 0, 2 and 4 read neighbours in one pair of planes, and taps 1 and 3 in the other.
    const std::int16_t* from[2] = {row + (first & 1) * 2 * plane + first / 2,
                                   row + (~first & 1) * 2 * plane + (first + 1) / 2};
    Complex<D> taps[kTaps];
    for (int j = 0; j < kTaps; ++j) {
      const FixedTaps& fixed = shifts.taps[place.fraction];
      taps[j] = {hn::Set(D(), fixed.re[j]), hn::Set(D(), fixed.im[j])};
    }
    std::uint16_t* to = out + t * kStripLanes;
    for (int strip = 0; strip < strips; ++strip, to += strip_size) {
      for (int lane = 0; lane < kStripLanes; lane += kLanes<D>) {
        Complex<D> sum{hn::Zero(D()), hn::Zero(D())};
        for (int j = 0; j < kTaps; ++j) {
          const std::int16_t* at = from[j % 2] + strip * kStripLanes + lane + j / 2;
          sum = plus(sum, times({hn::LoadU(D(), at), hn::LoadU(D(), at + plane)}, taps[j]));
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

int interpolate_strips(const HalfBinRows& source, const RowShifts& shifts, int first_bin,
                       int strips, std::size_t strip_size, std::uint16_t* out) {
  return HWY_DYNAMIC_DISPATCH(interpolate_rows)(source, shifts, first_bin, strips, strip_size, out);
}

}  // namespace starsieve::cpu
#endif
