#include "engine/cpu/kernels/refine.h"

#include "engine/base/highway_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/cpu/kernels/refine.cpp"
#include <hwy/foreach_target.h>

#include "engine/cpu/kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starsieve::cpu::HWY_NAMESPACE {

// The four taps of a fraction and the five of a bend make eight between them.
void refine_rows(const CentredRows& rows, const BendTaps& bend, const RealTaps* fractions,
                 std::uint64_t change, int bin, std::span<float> series) {
  constexpr int kTaps = 8;
  constexpr int kZeros = kFractionTaps.count - 1;
  using D = hn::CappedTag<float, kTaps>;
  const D d;
  std::array<float, kZeros + kTaps> bend_re{};
  std::array<float, kZeros + kTaps> bend_im{};
  for (int j = -2; j <= 2; ++j) {
    bend_re[kZeros + 2 + j] = bend[std::abs(j)].real();
    bend_im[kZeros + 2 + j] = bend[std::abs(j)].imag();
  }
  const auto as_floats = [&](const std::int16_t* at) HWY_ATTR {
    return hn::ConvertTo(
        d, hn::PromoteTo(hn::RebindToSigned<D>(), hn::LoadU(hn::Rebind<std::int16_t, D>(), at)));
  };
  const CentredRows source = rows;
  const int length = source.half_bins / 2;
  for (int t = 0; t < static_cast<int>(series.size()); ++t) {
    const TapPlace place = place_taps(kFractionTaps, shift_of(change, length, t), length);
    const int first = ((place.first_half_bin + 2 * bin) & (source.half_bins - 1)) - 2;
    Complex<D> sum{hn::Zero(d), hn::Zero(d)};
    for (int lane = 0; lane < kTaps; lane += kLanes<D>) {
      Complex<D> taps{hn::Zero(d), hn::Zero(d)};
      for (int j = 0; j < kFractionTaps.count; ++j) {
        const auto weight = hn::Set(d, fractions[place.fraction][j]);
        taps = {hn::MulAdd(weight, hn::LoadU(d, &bend_re[kZeros + lane - j]), taps.re),
                hn::MulAdd(weight, hn::LoadU(d, &bend_im[kZeros + lane - j]), taps.im)};
      }
      const auto product = times(taps, {as_floats(source.plane(t, 0) + first + lane),
                                        as_floats(source.plane(t, 1) + first + lane)});
      sum = lane == 0 ? product : plus(sum, product);
    }
    series[t] = CentredRows::kPowerOfOne *
                hn::GetLane(power_of<D>({hn::SumOfLanes(d, sum.re), hn::SumOfLanes(d, sum.im)}));
  }
}

}  // namespace starsieve::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starsieve::cpu {

HWY_EXPORT(refine_rows);

void refine_series(const CentredRows& rows, const BendTaps& bend, const RealTaps* fractions,
                   std::uint64_t change, int bin, std::span<float> series) {
  HWY_DYNAMIC_DISPATCH(refine_rows)(rows, bend, fractions, change, bin, series);
}

}  // namespace starsieve::cpu
#endif
