// Compares coarse ceilings with the judge's peaks.
#pragma once

#include <map>

#include "tests/engine/cpu/judged.h"
#include "tests/engine/cpu/rungs.h"
#include "tests/engine/cpu/targets.h"

namespace starsieve::cpu {

class CeilingCheck {
 public:
  CeilingCheck(const Rig& rig, Kind kind) : rig_(rig), kind_(kind) {}

  // Adds the headroom over each peak that reaches the bar. It is in amplitudes, whose errors do
  // not grow with the peak.
  void climb(int t, int first_rung, int end_rung, Moments& headroom) {
    for (const RateRun& run : rig_.runs) {
      Rungs rungs(rig_, run, t);
      const bool spikes = kind_ == Kind::spike;
      for (int rung = first_rung; rung < end_rung; rung += spikes ? 2 : 1) {
        const auto steps = rungs.ladder.between(rung - (spikes ? 1 : 0), rung + 1);
        const std::vector<float> ceilings =
            spikes ? rungs.spike_ceilings(rung, steps) : rungs.autocorr_ceilings(rung, steps);
        EXPECT_EQ(ceilings.size(), steps.size());
        for (std::size_t i = 0; i < ceilings.size(); ++i) {
          const double peak = peak_of(steps[i], t);
          if (peak < rig_.nominations.bar(kind_)) continue;
          EXPECT_GE(ceilings[i], peak) << "at rung " << rungs.ladder.height_of(steps[i]);
          if (std::isinf(ceilings[i])) continue;  // too much reached the bar to be looked at
          headroom.add(std::sqrt(ceilings[i]) - std::sqrt(peak));
        }
      }
    }
  }

 private:
  double peak_of(std::uint32_t step, int t) {
    const auto [known, is_new] = peaks_.try_emplace({step, t});
    if (is_new) known->second = judged_peak(rig_.input, step, t, kind_);
    return known->second;
  }

  const Rig& rig_;
  Kind kind_;
  std::map<std::pair<std::uint32_t, int>, double> peaks_;
};

}  // namespace starsieve::cpu
