// Takes one spectrum up a ladder of rates, batch after batch, for lengths that have no series.
//
//     rungs   0     1     2     3     4     5     6     7
//     spikes  --------|-----------|-----------|-----------|    from the nearest even rung
//     lags                      |-----|                        from the eight rungs around
#pragma once

#include <map>

#include "engine/base/thread_pool.h"
#include "engine/cpu/coarse_spikes.h"
#include "engine/cpu/float_spectra.h"
#include "engine/cpu/lag_ring.h"
#include "engine/cpu/rung_spectra.h"

namespace starsieve::cpu {

// A spectrum whose autocorrelations might just reach the bar. By the end of the batch, the bar has
// mostly risen above them.
struct Doubt {
  float ceiling;
  std::uint32_t step;
  int t;
};

// One thread's means of climbing.
struct ClimbingGear {
  ClimbingGear(const Context& thread_context, HalfBinSpectrum& half_bins,
               FloatSpectra& float_spectra)
      : context(thread_context), floats(float_spectra), rungs(context, half_bins) {}

  Context context;
  FloatSpectra& floats;
  RungSpectra rungs;
  CoarseSpikes spikes{context};
  CoarseAutocorrs autocorrs{context};
  Buffer<std::int16_t> spare_planes;
  std::vector<Doubt> doubts;
};

// Rechecks the doubts that still reach the bar, and forgets them all. Each thread has one gear.
void settle_doubts(std::span<ClimbingGear* const> gears, ThreadPool& pool);

class LadderClimb {
 public:
  LadderClimb(const RateLadder& ladder, int t)
      : ladder_(ladder), t_(t), lags_(ladder.run().length) {}

  // The steps are the next of the ladder's run, or some way further on. They are screened
  // only once settle_doubts has followed.
  void screen(std::span<const std::uint32_t> steps, ClimbingGear& gear);

 private:
  void climb_to(std::int64_t rung, ClimbingGear& gear);
  std::vector<float> autocorr_ceilings(std::int64_t rung, std::span<const std::uint32_t> steps,
                                       ClimbingGear& gear);
  void take_safe_path(std::uint32_t step, bool spikes, bool autocorrs, ClimbingGear& gear);

  RateLadder ladder_;
  int t_;
  std::int64_t next_rung_ = -kRateTaps;
  std::int64_t last_rung_ = 0;  // that the steps at hand need
  int unseen_run_ = 0;          // steps from one recheck on the safe path to the next
  int unseen_left_ = 0;
  int gaps_ = 1;  // between rungs, that are bounded together
  LagRing lags_;
  std::map<std::uint32_t, float> spike_ceilings_;  // of steps to come that may hold a spike
};

}  // namespace starsieve::cpu
