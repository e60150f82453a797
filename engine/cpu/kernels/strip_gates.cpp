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

void sum_and_peak(const std::uint16_t* segment, int length, SegmentSummary& summary) {
  const Powers d;
  summary.sum.fill(0);
  Row peaks = zero_row();
  for (int start = 0; start < length; start += 32) {
    Row sums = zero_row();
    const std::uint16_t* end = segment + HWY_MIN(start + 32, length) * kStripLanes;
#pragma GCC unroll 4
    for (const std::uint16_t* row = segment + start * kStripLanes; row != end; row += kStripLanes) {
      for (int v = 0; v < kRowVectors; ++v) {
        const auto value = pinned_vector(hn::Load(d, row + v * kLanes<Powers>));
        sums[v] = hn::SaturatedAdd(sums[v], value);
        peaks[v] = hn::Max(peaks[v], value);
      }
    }
    for (int v = 0; v < kRowVectors; ++v)
      add_to_totals(d, sums[v], &summary.sum[v * kLanes<Powers>]);
  }
  for (int v = 0; v < kRowVectors; ++v) hn::Store(peaks[v], d, &summary.peak[v * kLanes<Powers>]);
}

LaneMask three_high(const std::uint16_t* segment, int length, const SegmentSummary& summary,
                    Line high) {
  const Powers d;
  const StripTag<float> df;
  const hn::Rebind<std::uint16_t, decltype(df)> narrow;
  HWY_ALIGN std::uint16_t bars[kStripLanes];
  for (int lane = 0; lane < kStripLanes; lane += kLanes<decltype(df)>) {
    const auto bar = hn::MulAdd(hn::Load(df, &summary.sum[lane]), hn::Set(df, high.slope),
                                hn::Set(df, -high.offset - 1));
    const auto whole = hn::NearestInt(hn::Min(bar, hn::Set(df, kPowerCeiling)));
    hn::Store(hn::DemoteTo(narrow, whole), narrow, bars + lane);
  }
  // Powers are compared as signed numbers, so a lane passes unseen if it has one too high for that.
  const hn::RebindToSigned<Powers> di;
  Row under_bars;
  LaneMask reached = 0;
  for (int v = 0; v < kRowVectors; ++v) {
    const int lane = v * kLanes<Powers>;
    under_bars[v] = hn::Sub(hn::Load(d, bars + lane), hn::Set(d, 1));
    reached |= bits_of(d, at_least(d, hn::Load(d, &summary.peak[lane]), hn::Load(d, bars + lane)));
  }
  if (reached == 0) return 0;
  Row counts = zero_row();  // negated
#pragma GCC unroll 4
  for (int t = 0; t < length; ++t) {
    for (int v = 0; v < kRowVectors; ++v) {
      const auto value = hn::Load(d, segment + t * kStripLanes + v * kLanes<Powers>);
      const auto is_high = hn::Gt(hn::BitCast(di, value), hn::BitCast(di, under_bars[v]));
      counts[v] = hn::BitCast(
          d, hn::SaturatedAdd(hn::BitCast(di, counts[v]), hn::VecFromMask(di, is_high)));
    }
  }
  LaneMask passed = 0;
  for (int v = 0; v < kRowVectors; ++v) {
    const auto peak = hn::BitCast(di, hn::Load(d, &summary.peak[v * kLanes<Powers>]));
    const auto has_three = hn::Lt(hn::BitCast(di, counts[v]), hn::Set(di, -2));
    passed |= bits_of(di, hn::Or(has_three, hn::Lt(peak, hn::Zero(di)))) << v * kLanes<Powers>;
  }
  return passed;
}

HWY_INLINE hn::Mask<Powers> reaches(hn::Vec<Powers> part, hn::Vec<Powers> total, Line line) {
  const Powers d;
  const auto to_lanes = [&](float x) HWY_ATTR {
    return hn::Set(d, static_cast<std::uint16_t>(HWY_MIN(HWY_MAX(x, 0.F), 65535.F)));
  };
  return at_least(d, hn::SaturatedAdd(part, to_lanes(line.offset + 1)),
                  hn::MulHigh(total, to_lanes(line.slope * 65536)));
}

LaneMask bright_window(const std::uint16_t* strip, const BoxGate& gate, std::uint16_t* running) {
  const Powers d;
  const int points = gate.points;
  const int group = gate.group;
  const int shift = gate.shift;
  const int first_centre = gate.first_centre;
  const int end_centre = gate.end_centre;
  // running[i] is the sum of the points before i - reach, so windows need no test at the ends.
  const auto running_at = [&](int i) { return running + i * kLanes<Powers>; };
  LaneMask passed = 0;
  for (int lane = 0; lane < kStripLanes; lane += kLanes<Powers>) {
    auto total = hn::Zero(d);
    auto highest = total;
    auto fullest = total;
    for (int i = 0; i <= gate.reach; ++i) hn::Store(total, d, running_at(i));
    const std::uint16_t* row = strip + lane;
    std::uint16_t* next = running_at(gate.reach + 1);
    const auto take = [&](hn::Vec<Powers> point) HWY_ATTR {
      highest = hn::Max(highest, point);
      total = hn::SaturatedAdd(total, point);
      hn::Store(total, d, next);
      next += kLanes<Powers>;
    };
    if (group == 1 && shift == 0) {
#pragma GCC unroll 4
      for (int i = 0; i < points; ++i) take(hn::Load(d, row + i * kStripLanes));
      fullest = highest;
    } else if (group == 2) {
#pragma GCC unroll 4
      for (int i = 0; i < points; ++i, row += 2 * kStripLanes) {
        const auto sum = hn::SaturatedAdd(hn::Load(d, row), hn::Load(d, row + kStripLanes));
        fullest = hn::Max(fullest, sum);
        take(hn::ShiftRightSame(sum, shift));
      }
    } else if (group <= 4) {
      // Loops of so few rounds would be mostly overhead.
      for (int i = 0; i < points; ++i, row += group * kStripLanes) {
        auto sum = hn::Load(d, row);
        for (int t = 1; t < 4; ++t) {
          if (t < group) sum = hn::SaturatedAdd(sum, hn::Load(d, row + t * kStripLanes));
        }
        fullest = hn::Max(fullest, sum);
        take(hn::ShiftRightSame(sum, shift));
      }
    } else {
      for (int i = 0; i < points; ++i) {
        auto point = hn::Zero(d);
        for (int left = group; left > 0; left -= BoxGate::kPieceRows) {
          auto piece = hn::Zero(d);
          for (int t = HWY_MIN(left, BoxGate::kPieceRows); t > 0; --t, row += kStripLanes) {
            piece = hn::SaturatedAdd(piece, hn::Load(d, row));
          }
          fullest = hn::Max(fullest, piece);
          point = hn::SaturatedAdd(point, hn::ShiftRightSame(piece, shift));
        }
        take(point);
      }
    }
    for (int i = 0; i < gate.reach; ++i) take(hn::Zero(d));

    auto brightest = hn::Zero(d);
    const int width = 2 * gate.reach + 1;
    const auto sum_of = [&](int first, int end) HWY_ATTR {
      return hn::Sub(hn::Load(d, running_at(end)), hn::Load(d, running_at(first)));
    };
#pragma GCC unroll 4
    for (int centre = first_centre; centre < end_centre; ++centre) {
      brightest = hn::Max(brightest, sum_of(centre, centre + width));
    }
    const auto clipped =
        hn::Or(at_least(d, fullest, hn::Set(d, kPowerCeiling)), hn::Eq(total, hn::Set(d, 65535)));
    auto bright =
        hn::And(reaches(highest, total, gate.point), reaches(brightest, total, gate.window));
    if (!hn::AllFalse(d, bright)) {
      const auto weight =
          hn::Set(d, static_cast<std::uint16_t>(HWY_MIN(gate.inner_weight * 65536 + 1, 65535.F)));
      const int rim = gate.reach / 2;
      for (int centre = first_centre; centre < end_centre; ++centre) {
        const auto inner = hn::MulHigh(sum_of(centre + rim, centre + width - rim), weight);
        brightest = hn::Max(brightest, hn::SaturatedAdd(sum_of(centre, centre + width), inner));
      }
      bright = hn::And(bright, reaches(brightest, total, gate.weighted_window));
    }
    passed |= bits_of(d, hn::Or(clipped, bright)) << lane;
  }
  return passed;
}

}  // namespace starsieve::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starsieve::cpu {

HWY_EXPORT(sum_and_peak);
HWY_EXPORT(three_high);
HWY_EXPORT(bright_window);

void summarise_segment(const std::uint16_t* segment, int length, SegmentSummary& summary) {
  HWY_DYNAMIC_DISPATCH(sum_and_peak)(segment, length, summary);
}

LaneMask triplet_gate(const std::uint16_t* segment, int length, const SegmentSummary& summary,
                      Line high) {
  return HWY_DYNAMIC_DISPATCH(three_high)(segment, length, summary, high);
}

LaneMask box_gate(const std::uint16_t* strip, const BoxGate& gate, Buffer<std::uint16_t>& scratch) {
  std::uint16_t* running = with_room(scratch, (gate.points + 2 * gate.reach + 1) * kStripLanes);
  return HWY_DYNAMIC_DISPATCH(bright_window)(strip, gate, running);
}

}  // namespace starsieve::cpu
#endif
