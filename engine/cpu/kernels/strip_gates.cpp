#include "engine/cpu/kernels/strip_gates.h"

#include "engine/base/highway_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/cpu/kernels/strip_gates.cpp"
#include <hwy/foreach_target.h>

#include "engine/cpu/kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starsieve::cpu::HWY_NAMESPACE {

using Powers = StripTag<std::uint16_t>;

// A strip's row is one cache line, which these loops take whole.
constexpr int kRowVectors = kStripLanes / kLanes<Powers>;
using Row = std::array<hn::Vec<Powers>, kRowVectors>;

HWY_INLINE Row zero_row() {
  Row row;
  row.fill(hn::Zero(Powers()));
  return row;
}

HWY_INLINE Row load_row(const std::uint16_t* at) {
  Row row;
  for (int v = 0; v < kRowVectors; ++v) row[v] = hn::Load(Powers(), at + v * kLanes<Powers>);
  return row;
}

// Of rows, vector by vector.
template <typename Operation, typename... Rows>
HWY_INLINE Row each(Operation operation, const Rows&... rows) {
  Row result;
  for (int v = 0; v < kRowVectors; ++v) result[v] = operation(rows[v]...);
  return result;
}

using Power = hn::Vec<Powers>;

HWY_INLINE Row added(const Row& a, const Row& b) {
  return each([](Power x, Power y) HWY_ATTR { return hn::SaturatedAdd(x, y); }, a, b);
}
HWY_INLINE Row higher(const Row& a, const Row& b) {
  return each([](Power x, Power y) HWY_ATTR { return hn::Max(x, y); }, a, b);
}

HWY_INLINE Row lower(const Row& a, const Row& b) {
  return each([](Power x, Power y) HWY_ATTR { return hn::Min(x, y); }, a, b);
}

HWY_INLINE void store_row(const Row& row, std::uint16_t* at) {
  for (int v = 0; v < kRowVectors; ++v) hn::Store(row[v], Powers(), at + v * kLanes<Powers>);
}

HWY_FLATTEN void sum_and_rank(const std::uint16_t* row, int length, SegmentSummary& summary) {
  constexpr int kPairsInBlock = 16;  // whose sum 16 bits nearly always hold
  Row sums = length % 2 == 0 ? zero_row() : load_row(row + (length - 1) * kStripLanes);
  Row first = sums;
  Row second = zero_row();
  Row third = second;
  summary.sum.fill(0);
  int pairs = length / 2;
  do {
    const std::uint16_t* const end = row + HWY_MIN(pairs, kPairsInBlock) * 2 * kStripLanes;
#pragma GCC unroll 2
    for (; row != end; row += 2 * kStripLanes) {
      const Row early = each(pinned_vector<Power>, load_row(row));
      const Row late = each(pinned_vector<Power>, load_row(row + kStripLanes));
      sums = added(sums, added(early, late));
      const Row top = higher(early, late);
      third = higher(third, lower(second, top));
      second = higher(second, lower(first, top));
      first = higher(first, top);
    }
    for (int v = 0; v < kRowVectors; ++v)
      add_to_totals(Powers(), sums[v], &summary.sum[v * kLanes<Powers>]);
    sums = zero_row();
    pairs -= kPairsInBlock;
  } while (pairs > 0);
  store_row(first, summary.peak.data());
  store_row(third, summary.third_peak.data());
  const StripTag<float> d;
  auto least = hn::Load(d, summary.sum.data());
  for (int lane = 0; lane < kStripLanes; lane += kLanes<decltype(d)>) {
    least = hn::Min(least, hn::Load(d, &summary.sum[lane]));
  }
  summary.least_sum = hn::GetLane(hn::MinOfLanes(d, least));
}

LaneMask three_high(const SegmentSummary& summary, Line high) {
  const StripTag<float> d;
  LaneMask passed = 0;
#pragma GCC unroll 4
  for (int lane = 0; lane < kStripLanes; lane += kLanes<decltype(d)>) {
    const auto bar = hn::MulAdd(hn::Load(d, &summary.sum[lane]), hn::Set(d, high.slope),
                                hn::Set(d, -high.offset - 1));
    const auto third = load_as_floats(d, &summary.third_peak[lane]);
    passed |= bits_of(d, hn::Ge(third, hn::Min(bar, hn::Set(d, kPowerCeiling)))) << lane;
  }
  return passed;
}

HWY_INLINE Power lanes_of(float x) {
  return hn::Set(Powers(), static_cast<std::uint16_t>(HWY_MIN(HWY_MAX(x, 0.F), 65535.F)));
}

HWY_INLINE LaneMask reaching(const Row& part, const Row& total, Line line) {
  const Powers d;
  const Power offset = lanes_of(line.offset + 1);
  const Power slope = lanes_of(line.slope * 65536);
  LaneMask lanes = 0;
  for (int v = 0; v < kRowVectors; ++v) {
    lanes |=
        bits_of(d, at_least(d, hn::SaturatedAdd(part[v], offset), hn::MulHigh(total[v], slope)))
        << v * kLanes<Powers>;
  }
  return lanes;
}

HWY_INLINE LaneMask reaching(const Row& row, std::uint16_t bar) {
  LaneMask lanes = 0;
  for (int v = 0; v < kRowVectors; ++v) {
    lanes |= bits_of(Powers(), at_least(Powers(), row[v], hn::Set(Powers(), bar)))
             << v * kLanes<Powers>;
  }
  return lanes;
}

HWY_FLATTEN LaneMask bright_window(const std::uint16_t* strip, const BoxGate& gate,
                                   std::uint16_t* running) {
  const int points = gate.points;
  const int group = gate.group;
  const int shift = gate.shift;
  const int reach = gate.reach;
  // running[i] is the sum of the points before i - reach, so windows need no test at the ends.
  Row total = zero_row();
  Row highest = total;
  Row fullest = total;
  std::uint16_t* next = running + gate.first_centre * kStripLanes;
  const auto keep_total = [&]() HWY_ATTR {
    store_row(total, next);
    next += kStripLanes;
  };
  for (int i = gate.first_centre; i <= reach; ++i) keep_total();
  next = running + (reach + 1) * kStripLanes;
  const auto take = [&](const Row& point) HWY_ATTR {
    highest = higher(highest, point);
    total = added(total, point);
    keep_total();
  };
  const auto piece = [&](int rows) HWY_ATTR {
    Row sum = load_row(strip);
    for (int t = 1; t < rows; ++t) sum = added(sum, load_row(strip + t * kStripLanes));
    strip += rows * kStripLanes;
    fullest = higher(fullest, sum);
    return each([&](Power x) HWY_ATTR { return hn::ShiftRightSame(x, shift); }, sum);
  };
  // Loops of very few rounds would be mostly overhead.
  if (group == 1 && shift == 0) {
#pragma GCC unroll 4
    for (int i = 0; i < points; ++i) take(load_row(strip + i * kStripLanes));
    fullest = highest;
  } else if (group == 2) {
#pragma GCC unroll 2
    for (int i = 0; i < points; ++i) take(piece(2));
  } else if (group == 4) {
    for (int i = 0; i < points; ++i) take(piece(4));
  } else {
    for (int i = 0; i < points; ++i) {
      Row point = zero_row();
      for (int left = group; left > 0; left -= BoxGate::kPieceRows) {
        point = added(point, piece(HWY_MIN(left, BoxGate::kPieceRows)));
      }
      take(point);
    }
  }
  const LaneMask clipped = reaching(fullest, kPowerCeiling) | reaching(total, 65535);
  LaneMask bright = reaching(highest, total, gate.point);
  if (bright == 0) return clipped;

  for (int i = points; i < gate.end_centre + reach; ++i) keep_total();
  const std::uint16_t* const first = running + gate.first_centre * kStripLanes;
  const std::uint16_t* const end = running + gate.end_centre * kStripLanes;
  const std::ptrdiff_t width = (2 * reach + 1) * kStripLanes;
  const auto sum_of = [](const std::uint16_t* from, const std::uint16_t* to) HWY_ATTR {
    return each([](Power x, Power y) HWY_ATTR { return hn::Sub(x, y); }, load_row(to),
                load_row(from));
  };
  Row brightest = zero_row();
#pragma GCC unroll 4
  for (const std::uint16_t* at = first; at < end; at += kStripLanes) {
    brightest = higher(brightest, sum_of(at, at + width));
  }
  bright &= reaching(brightest, total, gate.window);
  if (bright == 0) return clipped;

  const Power weight = lanes_of(gate.inner_weight * 65536 + 1);
  const std::ptrdiff_t rim = reach / 2 * kStripLanes;
#pragma GCC unroll 2
  for (const std::uint16_t* at = first; at < end; at += kStripLanes) {
    const Row inner = each([&](Power x) HWY_ATTR { return hn::MulHigh(x, weight); },
                           sum_of(at + rim, at + width - rim));
    brightest = higher(brightest, added(sum_of(at, at + width), inner));
  }
  return clipped | (bright & reaching(brightest, total, gate.weighted_window));
}

}  // namespace starsieve::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starsieve::cpu {

HWY_EXPORT(sum_and_rank);
HWY_EXPORT(three_high);
HWY_EXPORT(bright_window);

void summarise_segment(const std::uint16_t* segment, int length, SegmentSummary& summary) {
  HWY_DYNAMIC_DISPATCH(sum_and_rank)(segment, length, summary);
}

LaneMask triplet_gate(const SegmentSummary& summary, Line high) {
  return HWY_DYNAMIC_DISPATCH(three_high)(summary, high);
}

LaneMask box_gate(const std::uint16_t* strip, const BoxGate& gate, Buffer<std::uint16_t>& scratch) {
  std::uint16_t* running = with_room(scratch, (gate.points + 2 * gate.reach + 1) * kStripLanes);
  return HWY_DYNAMIC_DISPATCH(bright_window)(strip, gate, running);
}

}  // namespace starsieve::cpu
#endif
