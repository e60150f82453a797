#include "recordings/channelise/quad_fft.h"

#include <array>
#include <numbers>

namespace starsieve {
namespace {

ComplexQuad operator+(ComplexQuad a, ComplexQuad b) { return {a.re + b.re, a.im + b.im}; }
ComplexQuad operator-(ComplexQuad a, ComplexQuad b) { return {a.re - b.re, a.im - b.im}; }
ComplexQuad operator*(ComplexQuad a, float b) { return {a.re * b, a.im * b}; }
ComplexQuad times_i(ComplexQuad a) { return {-a.im, a.re}; }
ComplexQuad turned(ComplexQuad a, std::complex<float> b) {
  return a * b.real() + times_i(a) * b.imag();
}

// The transforms of lengths 2 to 5. Terms n and N - n share a cosine, and a sine of opposite sign.
template <std::size_t kRadix>
using Points = std::array<ComplexQuad, kRadix>;

Points<2> butterfly(const Points<2>& x) { return {x[0] + x[1], x[0] - x[1]}; }

Points<3> butterfly(const Points<3>& x) {
  const ComplexQuad even = x[0] - (x[1] + x[2]) * 0.5F;
  const ComplexQuad odd = times_i(x[1] - x[2]) * (std::numbers::sqrt3_v<float> / 2);
  return {x[0] + (x[1] + x[2]), even + odd, even - odd};
}

Points<4> butterfly(const Points<4>& x) {
  const ComplexQuad odd = times_i(x[1] - x[3]);
  return {(x[0] + x[2]) + (x[1] + x[3]), (x[0] - x[2]) + odd, (x[0] + x[2]) - (x[1] + x[3]),
          (x[0] - x[2]) - odd};
}

Points<5> butterfly(const Points<5>& x) {
  constexpr float kCos72 = 0.309016994F, kCos144 = -0.809016994F;
  constexpr float kSin72 = 0.951056516F, kSin144 = 0.587785252F;
  const ComplexQuad even1 = x[0] + (x[1] + x[4]) * kCos72 + (x[2] + x[3]) * kCos144;
  const ComplexQuad even2 = x[0] + (x[1] + x[4]) * kCos144 + (x[2] + x[3]) * kCos72;
  const ComplexQuad odd1 = times_i((x[1] - x[4]) * kSin72 + (x[2] - x[3]) * kSin144);
  const ComplexQuad odd2 = times_i((x[1] - x[4]) * kSin144 - (x[2] - x[3]) * kSin72);
  return {x[0] + (x[1] + x[4]) + (x[2] + x[3]), even1 + odd1, even2 + odd2, even2 - odd2,
          even1 - odd1};
}

}  // namespace

QuadFft::QuadFft(std::size_t length) : turns_(length), scratch_(length) {
  for (std::size_t n = 0; n < length; ++n) {
    turns_[n] = std::polar(1.0, 2 * std::numbers::pi * n / length);
  }
}

// Stockham's scheme, which needs no reordering. Each step turns `stride` interleaved transforms
// into kRadix times as many, each that much shorter.
template <std::size_t kRadix>
void QuadFft::pass(std::size_t& stride, std::vector<ComplexQuad>& values) {
  const std::size_t part = values.size() / kRadix;
  for (; values.size() / stride % kRadix == 0; stride *= kRadix) {
    const ComplexQuad* from = values.data();
    ComplexQuad* to = scratch_.data();
    for (std::size_t first = 0; first < part; first += stride) {
      std::array<std::complex<float>, kRadix> turns;
      for (std::size_t k = 0; k < kRadix; ++k) turns[k] = turns_[first * k];
      for (std::size_t i = 0; i < stride; ++i) {
        Points<kRadix> x;
        for (std::size_t n = 0; n < kRadix; ++n) x[n] = from[first + i + n * part];
        x = butterfly(x);
        for (std::size_t k = 0; k < kRadix; ++k) {
          to[first * kRadix + k * stride + i] = k == 0 ? x[k] : turned(x[k], turns[k]);
        }
      }
    }
    values.swap(scratch_);
  }
}

void QuadFft::transform(std::vector<ComplexQuad>& values) {
  std::size_t stride = 1;
  pass<4>(stride, values);
  pass<2>(stride, values);
  pass<3>(stride, values);
  pass<5>(stride, values);
}

}  // namespace starsieve
