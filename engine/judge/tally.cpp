#include "engine/judge/tally.h"

#include <algorithm>

namespace starsieve {

std::vector<Signal> tally(const SearchPlan& plan, const Batch& batch, JudgedBatch verdict,
                          SearchState& state) {
  state.next_step = batch.end_step;
  state.gaussian_fitted = verdict.gaussian_fitted;
  std::vector<Signal> reported;
  for (Detection& detection : verdict.detections) {
    const Kind kind = detection.signal.kind;
    const bool competes = detection.reported || kind != Kind::gaussian || state.reported[kind] == 0;
    if (competes && detection.score > score_to_beat(plan, state, kind)) {
      state.best[kind] = BestSignal{detection.signal, detection.score};
    }
    if (!detection.reported) continue;
    reported.push_back(std::move(detection.signal));
    ++state.reported[kind];
    if (state.reported_total() >= static_cast<std::uint64_t>(plan.header.analysis.max_signals)) {
      state.overflowed = true;
      state.next_step = detection.step + 1;
      state.best = {};
      break;
    }
  }
  return reported;
}

Bars bars_of(const SearchPlan& plan, const SearchState& state) {
  const AnalysisSettings& settings = plan.header.analysis;
  const auto bar = [&](Kind kind, double threshold) {
    return std::min(score_to_beat(plan, state, kind), static_cast<float>(threshold));
  };
  const bool gaussians_compete = state.reported[Kind::gaussian] == 0;
  return {.spike = bar(Kind::spike, settings.spike_thresh),
          .autocorr = bar(Kind::autocorr, settings.autocorr_thresh),
          .pulse = bar(Kind::pulse, 1),
          .gaussian = gaussians_compete ? score_to_beat(plan, state, Kind::gaussian)
                                        : std::numeric_limits<float>::infinity(),
          .gaussian_fitted = state.gaussian_fitted};
}

}  // namespace starsieve
