#include "engine/cpu/kernels/lags.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "engine/base/highway_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/cpu/kernels/lags.cpp"
#include <hwy/foreach_target.h>

#include "engine/cpu/kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starsieve::cpu::HWY_NAMESPACE {

using Lags = BlockTag<std::int16_t>;

// Never less than |z|, and at most 8 % more.
HWY_INLINE hn::Vec<Lags> size_of(const Complex<Lags>& z) {
  const auto re = hn::Abs(z.re);
  const auto im = hn::Abs(z.im);
  return hn::SaturatedAdd(hn::Max(re, im),
                          hn::MulFixedPoint15(hn::Min(re, im), hn::Set(Lags(), 13574)));
}

LagSummary separate(const std::int16_t* z, Columns layout, int parity, const std::int16_t* twiddles,
                    std::uint16_t most, std::int16_t* plane) {
  const Lags d;
  const BlockTag<std::uint16_t> du;
  constexpr int kStep = kLanes<Lags>;
  const auto half = hn::Set(d, 16384);
  const auto is_last = hn::Not(hn::FirstN(d, kStep - 1));
  const int rows = lag_layout(layout).rows;
  LagSummary summary;
  auto peak = hn::Zero(d);
  for (int column = 0; column < layout.width; column += kStep) {
    float totals[kBlock] = {};
    auto energy = hn::Zero(du);
    for (int row = 0; row < rows; ++row) {
      // Z[-m] is at N - 1 - q for odd m, and one further on, into the next vector, for even m.
      const std::int16_t* mirror =
          z + layout.offset(layout.rows - 1 - row, layout.width - kStep - column);
      Complex<Lags> minus_m = load_block(d, mirror);
      if (parity == 0) {
        const int q = row * layout.width + column;
        const std::int16_t* next = z + layout.offset_of(-q & (layout.length() - 1));
        minus_m = {
            hn::IfThenElse(is_last, hn::Set(d, next[0]), hn::LoadU(d, mirror + 1)),
            hn::IfThenElse(is_last, hn::Set(d, next[kBlock]), hn::LoadU(d, mirror + kBlock + 1))};
      }
      minus_m = {hn::Reverse(d, minus_m.re), hn::Reverse(d, minus_m.im)};
      const auto plus_m = load_block(d, z + layout.offset(row, column));
      const std::size_t at = lag_layout(layout).offset(row, column);
      const Complex<Lags> whole{hn::MulFixedPoint15(hn::Add(plus_m.re, minus_m.re), half),
                                hn::MulFixedPoint15(hn::Sub(plus_m.im, minus_m.im), half)};
      const auto halves = times({hn::Add(plus_m.im, minus_m.im), hn::Sub(minus_m.re, plus_m.re)},
                                load_block(d, twiddles + at));
      const auto near = plus(whole, halves);
      const auto far = minus(whole, halves);
      std::int16_t* to = plane + 2 * at - column % kBlock;
      // A plane was last used sixteen rungs ago, and has left the near caches.
      for (const int ahead : {32, 33}) __builtin_prefetch(to + ahead * kBlockSize);
      store_block(near, to);
      store_block(far, to + kBlockSize);
      const auto both = hn::SaturatedAdd(power_of(near), power_of(far));
      peak = hn::Max(peak, hn::SaturatedAdd(size_of(near), size_of(far)));
      energy = hn::SaturatedAdd(energy, hn::Min(both, hn::Set(du, most)));
      if (row % 64 == 63 || row == rows - 1) {
        add_to_totals(du, energy, totals);
        energy = hn::Zero(du);
      }
    }
    for (const float lane : totals) summary.energy += lane;
  }
  summary.peak = highest_lane(d, peak);
  return summary;
}

HWY_NOINLINE void list_lanes(LaneMask lanes, std::size_t first, std::vector<int>& offsets) {
  for (; lanes != 0; lanes &= lanes - 1) {
    offsets.push_back(static_cast<int>(first) + __builtin_ctz(lanes));
  }
}

void strong_lags(const std::int16_t* const* planes, std::size_t size, int rows, int slow_rows,
                 const std::array<std::int16_t, kRateTaps / 2>& midway, std::span<LagGate> gates) {
  const Lags d;
  constexpr int kBelow = kRateTaps / 2 - 1;
  hn::Vec<Lags> taps[kRateTaps / 2];
  for (int j = 0; j < kRateTaps / 2; ++j) taps[j] = hn::Set(d, midway[j]);
  hn::Vec<Lags> under_bars[kMostGaps];
  for (std::size_t gap = 0; gap < gates.size(); ++gap) {
    under_bars[gap] = hn::Set(d, std::clamp(gates[gap].bar, 0, 32767) - 1);
  }
  const auto at_rung = [&](const std::int16_t* lag) HWY_ATTR {
    return hn::SaturatedAdd(size_of(load_block(d, lag)), size_of(load_block(d, lag + kBlockSize)));
  };
  const auto halfway = [&](const std::int16_t* const* around, std::size_t at) HWY_ATTR {
    Complex<Lags> sum{hn::Zero(d), hn::Zero(d)};
    for (int j = 0; j < kRateTaps / 2; ++j) {
      const auto pair =
          plus(load_block(d, around[j] + at), load_block(d, around[kRateTaps - 1 - j] + at));
      sum =
          plus(sum, {hn::MulFixedPoint15(pair.re, taps[j]), hn::MulFixedPoint15(pair.im, taps[j])});
    }
    return size_of(sum);
  };
  for (std::size_t block = 0; block < size; block += 2 * kBlockSize) {
    const bool is_slow = static_cast<int>(block / (2 * kBlockSize) & (rows - 1)) < slow_rows;
    for (std::size_t at = block; at < block + kBlock; at += kLanes<Lags>) {
      auto before = at_rung(planes[kBelow] + at);
      for (std::size_t gap = 0; gap < gates.size(); ++gap) {
        const std::int16_t* const* around = planes + gap;
        const auto after = at_rung(around[kBelow + 1] + at);
        auto highest = hn::Max(before, after);
        before = after;
        if (!is_slow) {
          highest = hn::Max(
              highest, hn::SaturatedAdd(halfway(around, at), halfway(around, at + kBlockSize)));
        }
        const auto strong = hn::Gt(highest, under_bars[gap]);
        if (HWY_UNLIKELY(!hn::AllFalse(d, strong))) {
          list_lanes(bits_of(d, strong), at, gates[gap].offsets);
        }
      }
    }
  }
}

}  // namespace starsieve::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starsieve::cpu {

HWY_EXPORT(separate);
HWY_EXPORT(strong_lags);

Buffer<std::int16_t> lag_twiddles(Columns transformed, int parity) {
  const Columns layout = lag_layout(transformed);
  Buffer<std::int16_t> twiddles(layout.size());
  for (int q = 0; q < layout.length(); ++q) {
    const double angle = std::numbers::pi * (q + parity / 2.0) / transformed.length();
    const std::size_t at = layout.offset_of(q);
    twiddles[at] = static_cast<std::int16_t>(std::lround(16384 * std::cos(angle)));
    twiddles[at + kBlock] = static_cast<std::int16_t>(std::lround(16384 * std::sin(angle)));
  }
  return twiddles;
}

LagSummary separate_lags(const std::int16_t* z, Columns transformed, int parity,
                         const std::int16_t* twiddles, std::uint16_t most, std::int16_t* plane) {
  return HWY_DYNAMIC_DISPATCH(separate)(z, transformed, parity, twiddles, most, plane);
}

void find_strong_lags(const std::int16_t* const* planes, std::size_t size, int rows, int slow_rows,
                      const std::array<std::int16_t, kRateTaps / 2>& midway,
                      std::span<LagGate> gates) {
  for (LagGate& gate : gates) gate.offsets.clear();
  HWY_DYNAMIC_DISPATCH(strong_lags)(planes, size, rows, slow_rows, midway, gates);
}

}  // namespace starsieve::cpu
#endif
