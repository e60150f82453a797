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

// Debian's Highway takes four instructions for this on AVX2.
HWY_INLINE hn::Vec<Lags> reversed(hn::Vec<Lags> values) {
#if HWY_TARGET == HWY_AVX2
  HWY_ALIGN static constexpr std::int16_t kBytes[] = {0x0F0E, 0x0D0C, 0x0B0A, 0x0908,
                                                      0x0706, 0x0504, 0x0302, 0x0100};
  return hn::SwapAdjacentBlocks(hn::TableLookupBytes(values, hn::LoadDup128(Lags(), kBytes)));
#else
  return hn::Reverse(Lags(), values);
#endif
}

template <int kParity>
LagSummary separate_parity(const std::int16_t* z, Columns layout, const std::int16_t* twiddles,
                           std::uint16_t most, std::int16_t* plane) {
  const Lags d;
  const BlockTag<std::uint16_t> du;
  constexpr int kStep = kLanes<Lags>;
  const auto half = hn::Set(d, 16384);
  const auto is_last = hn::Not(hn::FirstN(d, kStep - 1));
  const int rows = lag_layout(layout).rows;
  const int piece = HWY_MIN(rows, 64);
  LagSummary summary;
  auto peak = hn::Zero(d);
  for (int column = 0; column < layout.width; column += kStep) {
    float totals[kBlock] = {};
    const std::size_t at = lag_layout(layout).offset(0, column);
    const std::int16_t* twiddle = twiddles + at;
    std::int16_t* to = plane + 2 * at - column % kBlock;
    const std::int16_t* from = z + layout.offset(0, column);
    // Z[-m] is at N - 1 - q for odd m, and one further on, into the next vector, for even m.
    const std::int16_t* mirror = z + layout.offset(layout.rows - 1, layout.width - kStep - column);
    const std::int16_t* beyond =
        z + (column == 0 ? layout.offset(layout.rows, 0)
                         : layout.offset(layout.rows - 1, layout.width - column));
    for (int first = 0; first < rows; first += piece) {
      auto energy = hn::Zero(du);
      for (int row = first; row < first + piece; ++row) {
        Complex<Lags> minus_m = load_block(d, mirror);
        if constexpr (kParity == 0) {
          const std::int16_t* next = (row | column) == 0 ? z : beyond;
          minus_m = {
              hn::IfThenElse(is_last, hn::Set(d, next[0]), hn::LoadU(d, mirror + 1)),
              hn::IfThenElse(is_last, hn::Set(d, next[kBlock]), hn::LoadU(d, mirror + kBlock + 1))};
        }
        minus_m = {reversed(minus_m.re), reversed(minus_m.im)};
        const auto plus_m = pinned(load_block(d, from));
        const Complex<Lags> whole{hn::MulFixedPoint15(hn::Add(plus_m.re, minus_m.re), half),
                                  hn::MulFixedPoint15(hn::Sub(plus_m.im, minus_m.im), half)};
        const auto halves = times({hn::Add(plus_m.im, minus_m.im), hn::Sub(minus_m.re, plus_m.re)},
                                  load_block(d, twiddle));
        const auto near = plus(whole, halves);
        const auto far = minus(whole, halves);
        // A plane was last used sixteen rungs ago, and has left the near caches.
        for (const int ahead : {32, 33}) __builtin_prefetch(to + ahead * kBlockSize);
        store_block(near, to);
        store_block(far, to + kBlockSize);
        const auto both = hn::SaturatedAdd(power_of(near), power_of(far));
        peak = hn::Max(peak, hn::SaturatedAdd(size_of(near), size_of(far)));
        energy = hn::SaturatedAdd(energy, hn::Min(both, hn::Set(du, most)));
        from += kBlockSize;
        twiddle += kBlockSize;
        to += 2 * kBlockSize;
        mirror -= kBlockSize;
        beyond -= kBlockSize;
      }
      add_to_totals(du, energy, totals);
    }
    for (const float lane : totals) summary.energy += lane;
  }
  summary.peak = highest_lane(d, peak);
  return summary;
}

LagSummary separate(const std::int16_t* z, Columns layout, int parity, const std::int16_t* twiddles,
                    std::uint16_t most, std::int16_t* plane) {
  return (parity == 0 ? separate_parity<0> : separate_parity<1>)(z, layout, twiddles, most, plane);
}

HWY_NOINLINE void list_lanes(LaneMask lanes, std::size_t first, std::vector<int>& offsets) {
  for (; lanes != 0; lanes &= lanes - 1) {
    offsets.push_back(static_cast<int>(first) + __builtin_ctz(lanes));
  }
}

using MidwayTaps = std::array<hn::Vec<Lags>, kRateTaps / 2>;

// One part of a lag, halfway across each gap. The rungs pass through the registers, so that each is
// loaded once.
HWY_INLINE void interpolate_gaps(const std::int16_t* const* planes, std::size_t at,
                                 std::size_t gaps, const MidwayTaps& taps, std::int16_t* out) {
  const Lags d;
  hn::Vec<Lags> rungs[kRateTaps + kMostGaps - 1];
  for (int j = 0; j < kRateTaps - 1; ++j) rungs[j] = pinned_vector(hn::Load(d, planes[j] + at));
#pragma GCC unroll 8
  for (std::size_t gap = 0; gap < kMostGaps; ++gap) {
    if (gap == gaps) break;
    const std::size_t last = gap + kRateTaps - 1;
    rungs[last] = pinned_vector(hn::Load(d, planes[last] + at));
    auto sum = hn::Zero(d);
    for (int j = 0; j < kRateTaps / 2; ++j) {
      sum = hn::Add(sum, hn::MulFixedPoint15(hn::Add(rungs[gap + j], rungs[last - j]), taps[j]));
    }
    hn::Store(sum, d, out + gap * 2 * kBlockSize);
  }
}

HWY_FLATTEN void strong_lags(const std::int16_t* const* planes, std::size_t size, int rows,
                             int slow_rows, const std::array<std::int16_t, kRateTaps / 2>& midway,
                             std::span<LagGate> gates) {
  const Lags d;
  constexpr int kBelow = kRateTaps / 2 - 1;
  const std::size_t gaps = gates.size();
  MidwayTaps taps;
  for (int j = 0; j < kRateTaps / 2; ++j) taps[j] = hn::Set(d, midway[j]);
  hn::Vec<Lags> under_bars[kMostGaps];
  for (std::size_t gap = 0; gap < gaps; ++gap) {
    under_bars[gap] = hn::Set(d, std::clamp(gates[gap].bar, 0, 32767) - 1);
  }
  const auto size_at = [&](const std::int16_t* lag) HWY_ATTR {
    return hn::SaturatedAdd(size_of(load_block(d, lag)), size_of(load_block(d, lag + kBlockSize)));
  };
  HWY_ALIGN std::int16_t halfway[kMostGaps * 2 * kBlockSize];
  const auto look_at = [&](std::size_t at, auto is_slow) HWY_ATTR {
    if constexpr (!is_slow) {
#pragma GCC unroll 1
      for (int part = 0; part < 2 * kBlockSize; part += kBlock) {
        interpolate_gaps(planes, at + part, gaps, taps, halfway + part);
      }
    }
    auto before = size_at(planes[kBelow] + at);
#pragma GCC unroll 8
    for (std::size_t gap = 0; gap < kMostGaps; ++gap) {
      if (gap == gaps) break;
      const auto after = size_at(planes[kBelow + 1 + gap] + at);
      auto highest = hn::Max(before, after);
      before = after;
      if constexpr (!is_slow) highest = hn::Max(highest, size_at(halfway + gap * 2 * kBlockSize));
      const auto strong = hn::Gt(highest, under_bars[gap]);
      if (HWY_UNLIKELY(!hn::AllFalse(d, strong)))
        list_lanes(bits_of(d, strong), at, gates[gap].offsets);
    }
  };
  const auto is_slow = [&](std::size_t block) {
    return static_cast<int>(block / (2 * kBlockSize) & (rows - 1)) < slow_rows;
  };
  for (std::size_t block = 0; block < size; block += 2 * kBlockSize) {
    // The hardware does not follow so many streams.
    const std::size_t ahead = block + 16 * kBlockSize;
    const std::size_t unread = is_slow(ahead) ? kBelow : 0;
    for (std::size_t plane = unread; plane < gaps + kRateTaps - 1 - unread; ++plane) {
      __builtin_prefetch(planes[plane] + ahead);
      __builtin_prefetch(planes[plane] + ahead + kBlockSize);
    }
    for (std::size_t at = block; at < block + kBlock; at += kLanes<Lags>) {
      if (is_slow(block)) {
        look_at(at, std::true_type());
      } else {
        look_at(at, std::false_type());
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
