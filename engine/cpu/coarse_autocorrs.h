// Bounds the autocorrelations of the rates between two rungs of a ladder, by interpolating the lags
// of the eight rungs around them.
#pragma once

#include <span>

#include "engine/cpu/half_bin_spectrum.h"
#include "engine/cpu/kernels/lags.h"
#include "engine/plan/shortcuts/coarse_rates.h"
#include "engine/plan/shortcuts/ladder_margins.h"

namespace starsieve::cpu {

// One spectrum's lags at one rung. All are in the planes' units.
struct RungLags {
  bool usable = false;
  std::int16_t* planes = nullptr;  // room for 2N values: for even m, then for odd m
  double least_mean = 0;           // of the squared cosine transform
  double peak = 0;                 // no |near| + |far| is higher
  double edge_error = 0;           // rms, from the bins that cross the band's edge between rungs
};

class CoarseAutocorrs {
 public:
  explicit CoarseAutocorrs(const Context& context) : context_(context) {}

  // The survey's ripple is spoilt.
  void transform(RungSurvey& survey, const RateLadder& ladder, std::int64_t rung, int t,
                 RungLags& lags);

  LagMargin<double> margin_between(const RungLags& below, const RungLags& above, int length,
                                   int t) const;

  // Each kRateTaps neighbouring rungs serve the gap between their middle two. The steps lie in
  // those gaps, from the first on, and there are kMostGaps at most. For each step, gives a
  // peak_power that no delay exceeds, unless none reaches the bar.
  std::vector<float> ceilings(std::span<const RungLags* const> rungs, const RateLadder& ladder,
                              int t, std::span<const std::uint32_t> steps);

 private:
  struct Gap;

  Gap gap_amid(std::span<const RungLags* const> rungs, int length, int t) const;
  void bound_steps(const Gap& gap, std::span<const int> offsets, const RateLadder& ladder, int t,
                   std::span<const std::uint32_t> steps, float* ceilings) const;

  Context context_;
  Buffer<std::int16_t> transformed_;
  Buffer<std::int16_t> scratch_;
  std::array<LagGate, kMostGaps> gates_;
};

}  // namespace starsieve::cpu
