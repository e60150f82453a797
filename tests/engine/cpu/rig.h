// All that a part of the CPU screen needs around it. The benchmarks use it too.
#pragma once

#include "engine/cpu/nominations.h"
#include "engine/plan/shortcuts/coarse_rates.h"
#include "engine/synth/noise.h"

namespace starsieve::cpu {

struct Rig {
  Rig(const WorkunitHeader& header, std::span<const Sample> samples, const Bars& bars)
      : input(header, samples) {
    nominations.start(bars);
  }
  Rig(const WorkunitHeader& header, const Bars& bars)
      : Rig(header, synth::make_noise(header.nsamples, 1), bars) {}

  const SearchInput input;
  const SearchPlan& plan = input.plan;
  const std::vector<RateRun> runs = make_rate_runs(plan);
  const Tables tables{input};
  Nominations nominations{plan};
  RunControl control;
  StageClock clock;
  BatchLoad load;
  const Context context{tables, nominations, control, clock, load};
};

}  // namespace starsieve::cpu
