// Dechirping, with the bits of phasor(). Highway includes this once for each target.
#if defined(STARSIEVE_CHIRP_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef STARSIEVE_CHIRP_INL_H
#undef STARSIEVE_CHIRP_INL_H
#else
#define STARSIEVE_CHIRP_INL_H
#endif

#include <numbers>

#include "engine/base/limits.h"
#include "engine/judge/kernels/doubles-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starsieve::judge::HWY_NAMESPACE {

// Adding this to under 2^49 turns rounds them to quarters, and leaves those in the lowest bits.
inline constexpr double kQuarterRounder = 0x1.8p50;
static_assert(0.5 * limits::kSamples * limits::kSamples < 0x1p49);

// Where phasor() multiplies by 0 and ±1, this moves and negates. Only the sign of a 0 can differ.
HWY_INLINE Complex<Wide> turned_by_quarters(const Complex<Wide>& z, hn::Vec<Wide> rounded) {
  const Wide d;
  const hn::RebindToUnsigned<Wide> du;
  const auto quarters = hn::BitCast(du, rounded);
  const auto odd = hn::RebindMask(d, hn::TestBit(quarters, hn::Set(du, 1)));
  const auto half_turn = hn::And(hn::BitCast(d, hn::ShiftLeft<62>(quarters)), hn::SignBit(d));
  return {hn::Xor(hn::IfThenElse(odd, hn::Neg(z.im), z.re), half_turn),
          hn::Xor(hn::IfThenElse(odd, z.re, z.im), half_turn)};
}

// Four vectors of samples, `stride` apart. Each term of a series waits for the last, so it takes
// eight series side by side to keep the multipliers busy.
HWY_INLINE void dechirp_four(const ChirpedSamples& samples, int first, int stride,
                             Complex<Wide> (&out)[4]) {
  static constexpr double kOver[] = {
      1.0 / (14 * 13), 1.0 / (14 * 15), 1.0 / (12 * 11), 1.0 / (12 * 13), 1.0 / (10 * 9),
      1.0 / (10 * 11), 1.0 / (8 * 7),   1.0 / (8 * 9),   1.0 / (6 * 5),   1.0 / (6 * 7),
      1.0 / (4 * 3),   1.0 / (4 * 5),   1.0 / (2 * 1),   1.0 / (2 * 3)};
  const Wide d;
  const auto one = hn::Set(d, 1);
  const auto rounder = hn::Set(d, kQuarterRounder);
  const auto first_n = hn::Add(hn::Iota(d, 0), hn::Set(d, first));
  hn::Vec<Wide> rounded[4];
  hn::Vec<Wide> x[4];
  hn::Vec<Wide> square[4];
  hn::Vec<Wide> cos[4];
  hn::Vec<Wide> sin[4];
  for (int i = 0; i < 4; ++i) {
    fetch_ahead(samples.re + first + i * stride);
    fetch_ahead(samples.im + first + i * stride);
    const auto n = hn::Add(first_n, hn::Set(d, i * stride));
    const auto turns = hn::Mul(hn::Set(d, samples.turns), hn::Mul(n, n));
    rounded[i] = hn::Add(turns, rounder);
    x[i] = hn::Mul(hn::Set(d, 2 * std::numbers::pi), hn::Sub(turns, hn::Sub(rounded[i], rounder)));
    square[i] = hn::Mul(x[i], x[i]);
    cos[i] = hn::Sub(one, hn::Mul(square[i], hn::Set(d, 1.0 / (16 * 15))));
    sin[i] = hn::Sub(one, hn::Mul(square[i], hn::Set(d, 1.0 / (16 * 17))));
  }
  // Unrolled, g++ would put the series one after another.
#pragma GCC unroll 1
  for (const double* over = kOver; over != std::end(kOver); over += 2) {
    for (int i = 0; i < 4; ++i) {
      cos[i] = hn::Sub(one, hn::Mul(cos[i], hn::Mul(square[i], hn::Set(d, over[0]))));
      sin[i] = hn::Sub(one, hn::Mul(sin[i], hn::Mul(square[i], hn::Set(d, over[1]))));
    }
  }
  for (int i = 0; i < 4; ++i) {
    const int at = first + i * stride;
    out[i] = times({hn::LoadU(d, samples.re + at), hn::LoadU(d, samples.im + at)},
                   turned_by_quarters({cos[i], hn::Mul(sin[i], x[i])}, rounded[i]));
  }
}

}  // namespace starsieve::judge::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
