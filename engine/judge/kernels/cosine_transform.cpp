#include "engine/base/phasor.h"
#include "engine/judge/kernels/vector_spectra.h"

#include "engine/base/highway_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/judge/kernels/cosine_transform.cpp"
#include <hwy/foreach_target.h>

#include "engine/judge/kernels/transform-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starsieve::judge::HWY_NAMESPACE {

// Four powers hold a packed value of the rising half, and one of the falling half.
HWY_INLINE Complex<Wide> packed(const double* power, bool falling) {
  const Wide d;
  hn::Vec<Wide> p[4];
  hn::LoadInterleaved4(d, power, p[0], p[1], p[2], p[3]);
  if (falling) return {hn::Reverse(d, p[3]), hn::Reverse(d, p[1])};
  return {p[0], p[2]};
}

// The squares replace room.work. `turns` has four planes of `half` values.
void cosine_in_vectors(const TransformRoom& room, Planes z, const double* power, int half,
                       double* turns) {
  const Wide d;
  const auto load_four = [=](int n, Complex<Wide>(&x)[4]) HWY_ATTR {
    for (int i = 0; i < 4; ++i) {
      const int at = n + i * (half / 4);
      x[i] = packed(power + 4 * (i < 2 ? at : half - kLanes<Wide> - at), i >= 2);
    }
  };
  transform(room, half, load_four,
            [=](int bin, const Complex<Quad>& x) HWY_ATTR { store(x, z, bin); });
  z.re[half] = z.re[0];
  z.im[half] = z.im[0];

  double* squares = room.work.re;
  for (int m = 0; m < half; m += kLanes<Wide>) {
    fetch_ahead({turns, turns + half}, m);
    fetch_ahead({turns + 2 * half, turns + 3 * half}, m);
    const Complex<Wide> up = load(d, z, m);
    Complex<Wide> down = load(d, z, half - m - (kLanes<Wide> - 1));
    down = {hn::Reverse(d, down.re), hn::Reverse(d, down.im)};
    const Complex<Wide> a = load(d, {turns, turns + half}, m);
    const Complex<Wide> b = load(d, {turns + 2 * half, turns + 3 * half}, m);
    auto term = hn::Mul(hn::Add(up.re, down.re), a.re);
    term = hn::Sub(term, hn::Mul(hn::Sub(up.im, down.im), a.im));
    term = hn::Add(term, hn::Mul(hn::Add(up.im, down.im), b.re));
    term = hn::Sub(term, hn::Mul(hn::Sub(down.re, up.re), b.im));
    term = hn::Mul(term, hn::Set(d, 0.5));
    hn::StoreU(hn::Mul(term, term), d, squares + m);
  }
}

}  // namespace starsieve::judge::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starsieve {
namespace judge {
HWY_EXPORT(cosine_in_vectors);
}

std::span<const double> VectorSpectra::squared_cosine_transform(std::span<const double> power) {
  using namespace judge;
  const int length = static_cast<int>(power.size());
  const int half = length / 2;
  if (cosine_turns_.size() != 2 * power.size()) {
    cosine_turns_.resize(2 * power.size());
    for (int m = 0; m < half; ++m) {
      const Phasor a = phasor(0.25 * m / length);
      const Phasor b = phasor(1.25 * m / length);
      cosine_turns_[m] = a.re;
      cosine_turns_[m + half] = a.im;
      cosine_turns_[m + 2 * half] = b.re;
      cosine_turns_[m + 3 * half] = b.im;
    }
  }
  const TransformRoom room = room_for(half, half);
  // The transform's first value is repeated after its last.
  const Planes z = planes_in(second_work_, half + kShortest);
  HWY_DYNAMIC_DISPATCH(cosine_in_vectors)(room, z, power.data(), half, cosine_turns_.data());
  return {room.work.re, power.size() / 2};
}

}  // namespace starsieve
#endif
