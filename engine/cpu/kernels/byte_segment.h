// A strip's segment in 8 bits, which is what folding works on.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/cpu/kernels/layout.h"
#include "engine/cpu/kernels/strip_gates.h"

namespace starsieve::cpu {

using LaneBytes = std::array<std::uint8_t, kStripLanes>;

// Each value is rounded up or down at random, so that its error has a mean of 0 whatever the data.
struct ByteSegment {
  static constexpr int kUnit = 4;      // a segment's mean
  static constexpr int kClip = 63;     // so that four values add up without saturating
  static constexpr int kPadding = 16;  // rows of zeros at both ends, which folds may read
  // Fainter lanes are left out, since their errors are large beside their mean.
  static constexpr int kLeastMean = kPowerUnit / 4;

  const std::uint8_t* row(int t) const { return &values[(kPadding + t) * kStripLanes]; }
  int at(int t, int lane) const { return row(t)[lane]; }

  int length = 0;
  Buffer<std::uint8_t> values;   // [row][lane], with the padding
  Buffer<std::int16_t> dither;   // of each row, twice over
  alignas(32) LaneBytes debt{};  // all that clipping took from the lane, up to 255
  alignas(32) LaneBytes peak{};  // after clipping
};

struct ByteLanes {
  LaneMask converted = 0;     // of those asked for; the others' bytes mean nothing
  LaneMask with_surplus = 0;  // of those: what their values have above `pivot` adds up to the bar
};

ByteLanes make_bytes(const std::uint16_t* segment, int length, const SegmentSummary& summary,
                     LaneMask lanes, std::uint8_t pivot, int surplus_bar, ByteSegment& bytes);

// Appends to rows[lane] each row whose value is above that lane's cutoff.
void list_high_rows(const ByteSegment& bytes, const LaneBytes& cutoffs,
                    std::array<std::vector<int>, kStripLanes>& rows);

}  // namespace starsieve::cpu
