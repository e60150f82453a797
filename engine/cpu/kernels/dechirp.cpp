#include "engine/cpu/kernels/dechirp.h"

#include <numbers>

#include "engine/base/highway_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/cpu/kernels/dechirp.cpp"
#include <hwy/foreach_target.h>

#include "engine/cpu/kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starsieve::cpu::HWY_NAMESPACE {

using Floats = BlockTag<float>;
using Words = hn::RebindToUnsigned<Floats>;

// exp(2πi · phase / 2^32) within 5e-7, as the square of a Taylor series at half the angle.
HWY_INLINE Complex<Floats> phasors(hn::Vec<Words> phase) {
  const Floats d;
  const auto x = hn::Mul(hn::ConvertTo(d, hn::BitCast(hn::RebindToSigned<Floats>(), phase)),
                         hn::Set(d, std::numbers::pi_v<float> * 0x1p-32F));
  const auto square = hn::Mul(x, x);
  constexpr int kTerms = 6;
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
class Dechirper {
 public:
  explicit Dechirper(const Chirped& samples) : samples_(samples) {
    const auto lane = hn::Iota(Words(), 0);
    curve_ = hn::Mul(hn::Mul(lane, lane), top_half(samples.quadratic));
  }

  HWY_INLINE hn::Vec<Words> phase(std::ptrdiff_t index) const {
    const auto n = static_cast<std::uint64_t>(samples_.origin + index);
    const std::uint64_t half_slope = samples_.quadratic * n;
    const auto start = top_half(half_slope * n + samples_.linear * index);
    const auto slope = top_half(2 * half_slope + samples_.linear);
    return hn::Add(hn::Add(start, curve_), hn::Mul(slope, hn::Iota(Words(), 0)));
  }

  HWY_INLINE Complex<Floats> operator()(int index) const {
    const Complex<Floats> sample{hn::LoadU(Floats(), samples_.re + index),
                                 hn::LoadU(Floats(), samples_.im + index)};
    return times(sample, phasors(phase(index)));
  }

 private:
  static HWY_INLINE hn::Vec<Words> top_half(std::uint64_t turns) {
    return hn::Set(Words(), static_cast<std::uint32_t>(turns >> 32));
  }

  Chirped samples_;
  hn::Vec<Words> curve_;
};

// In the order of the output. The input is then read in long strides, which the hardware does not
// prefetch.
void dechirp_to_floats(const Chirped& samples, Columns layout, float* out) {
  const Dechirper dechirped(samples);
  for (int column = 0; column < layout.width; column += kBlock) {
    for (int row = 0; row < layout.rows; ++row, out += kBlockSize) {
      const int index = row * layout.width + column;
      const int ahead = row + 8 < layout.rows ? index + 8 * layout.width : index;
      __builtin_prefetch(samples.re + ahead);
      __builtin_prefetch(samples.im + ahead);
      for (int lane = 0; lane < kBlock; lane += kLanes<Floats>)
        store_block(dechirped(index + lane), out + lane);
    }
  }
}

// Saturates, for values under 2^22. Adding 1.5 · 2^23 leaves the nearest integer in the low bits.
HWY_INLINE void store_rounded(hn::Vec<Floats> value, std::int16_t* out) {
  const hn::RebindToSigned<Floats> di;
  const hn::Rebind<std::int16_t, Floats> narrow;
  const auto big = hn::Set(Floats(), 0x1.8p23F);
  const auto whole = hn::Sub(hn::BitCast(di, hn::Add(value, big)), hn::BitCast(di, big));
  hn::Store(hn::DemoteTo(narrow, whole), narrow, out);
}

// Down a column the phase is quadratic too, so each row's chirp is the last one's times a ratio
// that itself turns evenly. Rounding grows with the square of the rows: 3e-5 after 32 of them.
template <bool kTapered>
double dechirp_columns(const Chirped& samples, Columns layout, float gain, const float* taper,
                       std::int16_t* out) {
  const Floats d;
  constexpr int kVectors = kBlock / kLanes<Floats>;
  constexpr int kRowsASeed = 32;
  const Dechirper dechirper(samples);
  const std::ptrdiff_t width = layout.width;
  const auto turn = phasors(
      hn::Set(Words(), static_cast<std::uint32_t>(2 * samples.quadratic * width * width >> 32)));
  const float* const re = samples.re;
  const float* const im = samples.im;
  double total = 0;
  for (int first_row = 0; first_row < layout.rows; first_row += kRowsASeed) {
    const int rows = HWY_MIN(kRowsASeed, layout.rows - first_row);
    auto energy = hn::Zero(d);
    for (int column = 0; column < width; column += kBlock) {
      std::ptrdiff_t index = first_row * width + column;
      Complex<Floats> chirp[kVectors];
      Complex<Floats> ratio[kVectors];
      for (int v = 0; v < kVectors; ++v) {
        const auto phase = dechirper.phase(index + v * kLanes<Floats>);
        const auto unit = phasors(phase);
        chirp[v] = {hn::Mul(unit.re, hn::Set(d, gain)), hn::Mul(unit.im, hn::Set(d, gain))};
        ratio[v] = phasors(hn::Sub(dechirper.phase(index + width + v * kLanes<Floats>), phase));
      }
      std::int16_t* to = out + layout.offset(first_row, column);
      for (int row = 0; row < rows; ++row, index += width, to += kBlockSize) {
        __builtin_prefetch(re + index + kBlock);
        __builtin_prefetch(im + index + kBlock);
        auto of_row = hn::Zero(d);
        for (int v = 0; v < kVectors; ++v) {
          const std::ptrdiff_t at = index + v * kLanes<Floats>;
          auto value =
              times(pinned<Floats>({hn::LoadU(d, re + at), hn::LoadU(d, im + at)}), chirp[v]);
          if constexpr (kTapered) {
            const auto scale = hn::LoadU(d, taper + at);
            value = {hn::Mul(value.re, scale), hn::Mul(value.im, scale)};
          }
          of_row = hn::MulAdd(value.re, value.re, hn::MulAdd(value.im, value.im, of_row));
          store_rounded(value.re, to + v * kLanes<Floats>);
          store_rounded(value.im, to + v * kLanes<Floats> + kBlock);
          chirp[v] = times(chirp[v], ratio[v]);
          ratio[v] = times(ratio[v], turn);
        }
        energy = hn::Add(energy, of_row);
      }
    }
    total += hn::GetLane(hn::SumOfLanes(d, energy));
  }
  return total;
}

double dechirp_to_integers(const Chirped& samples, Columns layout, float gain, const float* taper,
                           std::int16_t* out) {
  return taper ? dechirp_columns<true>(samples, layout, gain, taper, out)
               : dechirp_columns<false>(samples, layout, gain, taper, out);
}

void sum_runs(const Chirped& samples, int length, int runs, float* power) {
  const Floats d;
  const Dechirper dechirped(samples);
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
