#include "client/cpu/kernels/dechirp.h"

#include <numbers>

#include "client/cpu/kernels/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "client/cpu/kernels/dechirp.cpp"
#include <hwy/foreach_target.h>

#include "client/cpu/kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starsieve::cpu::HWY_NAMESPACE {

using Floats = BlockTag<float>;
using Words = hn::RebindToUnsigned<Floats>;

// exp(2πi · phase / 2^32), as the square of a Taylor series at half the angle. With 6 terms it is
// within 5e-7, and with 4 within 1e-4 at worst, which is enough for 16 bits.
template <int kTerms>
HWY_INLINE Complex<Floats> phasors(hn::Vec<Words> phase) {
  const Floats d;
  const auto x = hn::Mul(hn::ConvertTo(d, hn::BitCast(hn::RebindToSigned<Floats>(), phase)),
                         hn::Set(d, std::numbers::pi_v<float> * 0x1p-32F));
  const auto square = hn::Mul(x, x);
  constexpr float kCos[] = {1,           -1.F / 2,       1.F / 24,       -1.F / 720,
                            1.F / 40320, -1.F / 3628800, 1.F / 479001600};
  constexpr float kSin[] = {
      1, -1.F / 6, 1.F / 120, -1.F / 5040, 1.F / 362880, -1.F / 39916800, 1.F / 6227020800};
  auto cos = hn::Set(d, kCos[kTerms]);
  auto sin = hn::Set(d, kSin[kTerms]);
  for (int term = kTerms - 1; term >= 0; --term) {
    cos = hn::MulAdd(cos, square, hn::Set(d, kCos[term]));
    sin = hn::MulAdd(sin, square, hn::Set(d, kSin[term]));
  }
  sin = hn::Mul(sin, x);
  const auto twice_sin = hn::Add(sin, sin);
  return {hn::NegMulAdd(twice_sin, sin, hn::Set(d, 1)), hn::Mul(twice_sin, cos)};
}

// Dechirps one vector of samples. The phase of its first is exact, and the others need only 32
// bits.
template <int kTerms>
class Dechirper {
 public:
  explicit Dechirper(const Chirped& samples) : samples_(samples) {
    const auto lane = hn::Iota(Words(), 0);
    curve_ = hn::Mul(hn::Mul(lane, lane), top_half(samples.quadratic));
  }

  HWY_INLINE Complex<Floats> operator()(int index) const {
    const auto n = static_cast<std::uint64_t>(samples_.origin + index);
    const std::uint64_t half_slope = samples_.quadratic * n;
    const auto start = top_half(half_slope * n + samples_.linear * index);
    const auto slope = top_half(2 * half_slope + samples_.linear);
    const auto phase = hn::Add(hn::Add(start, curve_), hn::Mul(slope, hn::Iota(Words(), 0)));
    const Complex<Floats> sample{hn::LoadU(Floats(), samples_.re + index),
                                 hn::LoadU(Floats(), samples_.im + index)};
    return times(sample, phasors<kTerms>(phase));
  }

 private:
  static HWY_INLINE hn::Vec<Words> top_half(std::uint64_t turns) {
    return hn::Set(Words(), static_cast<std::uint32_t>(turns >> 32));
  }

  Chirped samples_;
  hn::Vec<Words> curve_;
};

// Calls emit(index, offset) in the order of the output. The input is then read in long strides,
// which the hardware does not prefetch.
template <typename Emit>
HWY_INLINE void for_each_vector(const Chirped& samples, Columns layout, Emit emit) {
  std::size_t offset = 0;
  for (int column = 0; column < layout.width; column += kBlock) {
    for (int row = 0; row < layout.rows; ++row, offset += kBlockSize) {
      const int index = row * layout.width + column;
      const int ahead = row + 8 < layout.rows ? index + 8 * layout.width : index;
      __builtin_prefetch(samples.re + ahead);
      __builtin_prefetch(samples.im + ahead);
      for (int lane = 0; lane < kBlock; lane += kLanes<Floats>) emit(index + lane, offset + lane);
    }
  }
}

void dechirp_to_floats(const Chirped& samples, Columns layout, float* out) {
  const Dechirper<6> dechirped(samples);
  for_each_vector(samples, layout, [&](int index, std::size_t offset) HWY_ATTR {
    store_block(dechirped(index), out + offset);
  });
}

double dechirp_to_integers(const Chirped& samples, Columns layout, float gain, const float* taper,
                           std::int16_t* out) {
  const Floats d;
  const hn::Rebind<std::int16_t, Floats> narrow;
  const Dechirper<4> dechirped(samples);
  auto energy = hn::Zero(d);
  for_each_vector(samples, layout, [&](int index, std::size_t offset) HWY_ATTR {
    auto scale = hn::Set(d, gain);
    if (taper) scale = hn::Mul(scale, hn::LoadU(d, taper + index));
    Complex<Floats> value = dechirped(index);
    value = {hn::Mul(value.re, scale), hn::Mul(value.im, scale)};
    energy = hn::Add(energy, power_of(value));
    hn::Store(hn::DemoteTo(narrow, hn::NearestInt(value.re)), narrow, out + offset);
    hn::Store(hn::DemoteTo(narrow, hn::NearestInt(value.im)), narrow, out + offset + kBlock);
  });
  return hn::GetLane(hn::SumOfLanes(d, energy));
}

void sum_runs(const Chirped& samples, int length, int runs, float* power) {
  const Floats d;
  const Dechirper<6> dechirped(samples);
  // Summed piece by piece, so that rounding does not build up over a long run.
  const int piece = HWY_MIN(length, 64 * kLanes<Floats>);
  for (int run = 0; run < runs; ++run) {
    double re = 0;
    double im = 0;
    for (int start = run * length; start < (run + 1) * length; start += piece) {
      Complex<Floats> sum{hn::Zero(d), hn::Zero(d)};
      for (int i = start; i < start + piece; i += kLanes<Floats>) sum = plus(sum, dechirped(i));
      re += hn::GetLane(hn::SumOfLanes(d, sum.re));
      im += hn::GetLane(hn::SumOfLanes(d, sum.im));
    }
    power[run] = static_cast<float>(re * re + im * im);
  }
}

}  // namespace starsieve::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starsieve::cpu {

HWY_EXPORT(dechirp_to_floats);
HWY_EXPORT(dechirp_to_integers);
HWY_EXPORT(sum_runs);

void dechirp(const Chirped& samples, Columns layout, float* out) {
  HWY_DYNAMIC_DISPATCH(dechirp_to_floats)(samples, layout, out);
}

double dechirp(const Chirped& samples, Columns layout, float gain, const float* taper,
               std::int16_t* out) {
  return HWY_DYNAMIC_DISPATCH(dechirp_to_integers)(samples, layout, gain, taper, out);
}

void dechirp_and_sum(const Chirped& samples, int length, int runs, float* power) {
  HWY_DYNAMIC_DISPATCH(sum_runs)(samples, length, runs, power);
}

}  // namespace starsieve::cpu
#endif
