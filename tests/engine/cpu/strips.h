// Strips of 16-bit powers, made up for tests and benchmarks.
#pragma once

#include <algorithm>
#include <cmath>

#include "engine/cpu/fold_bars.h"
#include "engine/cpu/kernels/byte_segment.h"
#include "engine/synth/noise.h"

namespace starsieve::cpu {

struct NoiseStrip {
  NoiseStrip(int row_count, std::uint64_t seed) : rows(row_count), values(rows * kStripLanes) {
    synth::Random random(seed);
    for (std::uint16_t& value : values) {
      value = static_cast<std::uint16_t>(0.5 - kPowerUnit * std::log(1 - random.uniform()));
    }
  }

  int at(int row, int lane) const { return values[row * kStripLanes + lane]; }
  void set(int row, int lane, double power) {
    values[row * kStripLanes + lane] =
        static_cast<std::uint16_t>(std::clamp<double>(std::round(power), 0, kPowerCeiling));
  }

  double sum(int lane, int first, int end) const {
    double total = 0;
    for (int row = std::max(first, 0); row < std::min(end, rows); ++row) total += at(row, lane);
    return total;
  }
  double mean(int lane) const { return sum(lane, 0, rows) / rows; }

  // With the room after it that fold_peaks needs.
  std::vector<float> series(int lane) const {
    std::vector<float> floats(rows + kBlock);
    for (int row = 0; row < rows; ++row) floats[row] = static_cast<float>(at(row, lane));
    return floats;
  }

  SegmentSummary summary() const {
    SegmentSummary whole{};
    summarise_segment(values.data(), rows, whole);
    return whole;
  }

  ByteLanes to_bytes(const FoldBars& bars, ByteSegment& bytes) const {
    return make_bytes(values.data(), rows, summary(), ~LaneMask{0}, bars.pivot, bars.least_surplus,
                      bytes);
  }

  int rows;
  Buffer<std::uint16_t> values;
};

constexpr bool has_lane(LaneMask lanes, int lane) { return (lanes >> lane & 1) != 0; }

inline std::vector<int> rows_of_fold(const FoldFamily& family, int p, int depth, int phase) {
  std::vector<int> rows(family.copies);
  for (int j = 0; j < family.copies; ++j) rows[j] = phase + family.offset(p, j);
  for (int d = 0; d < depth; ++d) {
    for (std::size_t i = 0, count = rows.size(); i < count; ++i) {
      rows.push_back(rows[i] + ((family.phases(p) >> d) + 1) / 2);
    }
  }
  return rows;
}

// A length whose one segment has that many values, at the production threshold.
inline LengthPlan folding_shape(int rows) {
  LengthPlan shape;
  shape.segments = {rows, rows, 1, 0};
  shape.folds = FoldPlan(rows, 20.07);
  return shape;
}

}  // namespace starsieve::cpu
