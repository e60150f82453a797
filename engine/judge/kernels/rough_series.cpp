// A series is one tone's share of each spectrum. The tone's phase is quadratic, so each of its
// values is an earlier one times a ratio that itself turns evenly, and needs no sine.
#include "engine/judge/kernels/rough_series.h"

#include "engine/base/phasor.h"
#include "engine/base/rounding.h"

#include "engine/base/highway_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/judge/kernels/rough_series.cpp"
#include <hwy/foreach_target.h>

#include "engine/judge/kernels/doubles-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starsieve::judge::HWY_NAMESPACE {

HWY_INLINE Complex<Wide> fused_times(const Complex<Wide>& a, const Complex<Wide>& b) {
  return {hn::NegMulAdd(a.im, b.im, hn::Mul(a.re, b.re)),
          hn::MulAdd(a.re, b.im, hn::Mul(a.im, b.re))};
}

// Each lane gets the phasor of phase_at(lane), which is in units of 2^-64 turns.
template <typename PhaseAt>
HWY_INLINE Complex<Wide> phasors_of(PhaseAt phase_at) {
  double re[kLanes<Wide>];
  double im[kLanes<Wide>];
  for (int lane = 0; lane < kLanes<Wide>; ++lane) {
    const Phasor w = phasor(0x1p-64 * static_cast<double>(phase_at(lane)));
    re[lane] = w.re;
    im[lane] = w.im;
  }
  return load(Wide(), {re, im}, 0);
}

void sum_with_tone(ChirpedSamples samples, int length, int bin, std::span<double> power) {
  const Wide d;
  constexpr int kStep = 2 * kLanes<Wide>;
  static_assert(kStep <= kShortestRoughSeries);
  // Rounding grows with the square of the products since the tone was last made afresh.
  constexpr int kSamplesASeed = 8192;
  const std::uint64_t quadratic = fixed_turns(samples.turns);
  const std::uint64_t linear = fixed_turns(1.0 * bin / length);
  const auto phase = [=](std::uint64_t n) { return (quadratic * n + linear) * n; };
  const Complex<Wide> turn = phasors_of([=](int) { return 2 * quadratic * kStep * kStep; });

  Complex<Wide> tone[2] = {turn, turn};
  Complex<Wide> ratio[2] = {turn, turn};
  int n = 0;
  for (double& of_spectrum : power) {
    Complex<Wide> sum{hn::Zero(d), hn::Zero(d)};
    for (const int end = n + length; n < end; n += kStep) {
      for (int v = 0; v < 2; ++v) {
        const int at = n + v * kLanes<Wide>;
        if (HWY_UNLIKELY(n % kSamplesASeed == 0)) {
          tone[v] = phasors_of([=](int i) { return phase(at + i); });
          ratio[v] = phasors_of([=](int i) { return phase(at + i + kStep) - phase(at + i); });
        }
        fetch_ahead(samples.re + at);
        fetch_ahead(samples.im + at);
        sum = plus(sum, fused_times({hn::LoadU(d, samples.re + at), hn::LoadU(d, samples.im + at)},
                                    tone[v]));
        tone[v] = fused_times(tone[v], ratio[v]);
        ratio[v] = fused_times(ratio[v], turn);
      }
    }
    of_spectrum =
        hn::GetLane(power_of<Wide>({hn::SumOfLanes(d, sum.re), hn::SumOfLanes(d, sum.im)}));
  }
}

}  // namespace starsieve::judge::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starsieve {
namespace judge {
HWY_EXPORT(sum_with_tone);
}

void rough_series(const ChirpedSamples& samples, int length, int bin, std::span<double> power) {
  using namespace judge;
  HWY_DYNAMIC_DISPATCH(sum_with_tone)(samples, length, bin, power);
}

}  // namespace starsieve
#endif
