// Takes one spectrum up a ladder of rates, batch after batch, for lengths that have no series.
//
//     rungs   0     1     2     3     4     5     6     7
//     spikes  --------|-----------|-----------|-----------|    from the nearest even rung
//     lags                      |-----|                        from the eight rungs around
#pragma once

#include <map>

#include "engine/cpu/coarse_autocorrs.h"
#include "engine/cpu/coarse_spikes.h"
#include "engine/cpu/float_spectra.h"
#include "engine/cpu/rung_spectra.h"

namespace starsieve::cpu {

// One thread's means of climbing.
struct ClimbingGear {
  const Context& context;
  HalfBinSpectrum& spectrum;
  CoarseSpikes& spikes;
  CoarseAutocorrs& autocorrs;
  FloatSpectra& floats;
  RungSpectra& rungs;
};

class LadderClimb {
 public:
  LadderClimb(const RateLadder& ladder, int t) : ladder_(ladder), t_(t) {}

  // The steps are the next of the ladder's run, or some way further on.
  void screen(std::span<const std::uint32_t> steps, const ClimbingGear& gear);

 private:
  void climb_to(std::int64_t rung, const ClimbingGear& gear);
  std::vector<float> autocorr_ceilings(std::int64_t rung, std::span<const std::uint32_t> steps,
                                       const ClimbingGear& gear);
  void take_safe_path(std::uint32_t step, bool spikes, bool autocorrs, const ClimbingGear& gear);

  RateLadder ladder_;
  int t_;
  std::int64_t next_rung_ = -kRateTaps;
  std::int64_t last_rung_ = 0;  // that the steps at hand need
  int unseen_run_ = 0;          // steps from one recheck on the safe path to the next
  int unseen_left_ = 0;
  Buffer<std::int16_t> planes_;
  std::vector<RungLags> lags_;                     // of the last kRateTaps rungs, as a ring
  std::map<std::uint32_t, float> spike_ceilings_;  // of steps to come that may hold a spike
};

}  // namespace starsieve::cpu
