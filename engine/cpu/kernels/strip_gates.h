// Quick tests that clear most of a strip's series of holding a triplet or a Gaussian. Each returns
// the lanes that it cannot clear.
#pragma once

#include <array>
#include <cstdint>

#include "engine/cpu/kernels/layout.h"
#include "engine/plan/margins.h"

namespace starsieve::cpu {

struct SegmentSummary {
  // Of any lane. Each power may have been rounded up.
  float least_mean(int length) const { return least_sum / static_cast<float>(length) - 0.5F; }

  alignas(64) std::array<float, kStripLanes> sum;  // never more than the true sum
  alignas(64) std::array<std::uint16_t, kStripLanes> peak;
  // Rows 0 and 1 count as their higher value, and so on. A triplet has no two neighbours.
  alignas(64) std::array<std::uint16_t, kStripLanes> third_peak;
  float least_sum = 0;
};

void summarise_segment(const std::uint16_t* segment, int length, SegmentSummary& summary);

// Lanes with three peaks on or above the line.
LaneMask triplet_gate(const SegmentSummary& summary, Line high);

// The series is summed into points, `kPieceRows` rows at a time, each such sum shifted right.
struct BoxGate {
  static constexpr int kPieceRows = 64;

  int points = 0;
  int group = 0;
  int shift = 0;
  int reach = 0;  // of a window, either side of its centre
  int first_centre = 0;
  int end_centre = 0;
  Line point;              // that some point has to reach
  Line window;             // that some window's sum has to reach
  float inner_weight = 0;  // with which the inner half of a window is added again
  Line weighted_window{};  // that such a sum has to reach
};

LaneMask box_gate(const std::uint16_t* strip, const BoxGate& gate, Buffer<std::uint16_t>& scratch);

}  // namespace starsieve::cpu
