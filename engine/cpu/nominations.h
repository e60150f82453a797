// The candidates of a batch, and the bars that they raise for each other as they come in.
#pragma once

#include <atomic>
#include <mutex>
#include <vector>

#include "engine/base/run_control.h"
#include "engine/cpu/batch_load.h"
#include "engine/cpu/stage_clock.h"
#include "engine/cpu/tables.h"
#include "engine/plan/margins.h"
#include "engine/plan/shortcuts/gaussian_bound.h"
#include "engine/screen/screen.h"

namespace starsieve::cpu {

// The judge's score lies between these.
struct ScoreRange {
  float low = 0;
  float high = 0;
};

// Threads may nominate and read the bars at once, between start and finish.
class Nominations {
 public:
  explicit Nominations(const SearchPlan& plan) : plan_(plan) {}

  void start(const Bars& bars);
  std::vector<Candidate> finish();

  float bar(Kind kind) const { return bars_[kind].load(std::memory_order_relaxed); }
  bool gaussian_fitted() const { return gaussian_fitted_; }
  const GaussianBound& gaussian_bound(int length) const { return gaussian_bounds_[length]; }

  // For spikes, autocorrelations and pulses. Does nothing if the range is under the bar.
  // Returns whether it may report.
  bool offer(const RowId& id, ScoreRange score, const FoldFocus& focus = {});
  void add(const Candidate& candidate);

 private:
  float threshold(Kind kind) const;

  const SearchPlan& plan_;
  PerKind<std::atomic<float>> bars_{};
  bool gaussian_fitted_ = false;
  ByLength<GaussianBound> gaussian_bounds_;
  std::mutex mutex_;
  std::vector<Candidate> candidates_;
};

// What each part of one thread's screening is given.
struct Context {
  const Step& step(std::uint32_t index) const { return tables.plan.schedule.steps[index]; }
  std::uint64_t quadratic(std::uint32_t index) const {
    return tables.plan.chirp_turns_fixed(step(index));
  }

  const Tables& tables;
  Nominations& nominations;
  const RunControl& control;
  StageClock& clock;
  BatchLoad& load;
};

}  // namespace starsieve::cpu
