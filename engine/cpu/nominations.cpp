#include "engine/cpu/nominations.h"

#include <algorithm>
#include <utility>

namespace starsieve::cpu {

void Nominations::start(const Bars& bars) {
  bars_[Kind::spike] = bars.spike;
  bars_[Kind::autocorr] = bars.autocorr;
  bars_[Kind::pulse] = bars.pulse;
  const bool bounds_hold = gaussian_fitted_ && bars.gaussian == bar(Kind::gaussian);
  bars_[Kind::gaussian] = bars.gaussian;
  gaussian_fitted_ = bars.gaussian_fitted;
  if (bounds_hold || !gaussian_fitted_) return;
  for (const int length : plan_.quantities.lengths) {
    const LengthPlan& shape = plan_.of_length(length);
    if (!shape.gaussians) continue;
    gaussian_bounds_[length] = GaussianBound(shape.gaussian, plan_.header.analysis, bars.gaussian);
  }
}

std::vector<Candidate> Nominations::finish() {
  std::erase_if(candidates_, [&](const Candidate& candidate) {
    return !candidate.may_report && candidate.ceiling < bar(candidate.id.kind);
  });
  return std::exchange(candidates_, {});
}

float Nominations::threshold(Kind kind) const {
  const AnalysisSettings& settings = plan_.header.analysis;
  if (kind == Kind::pulse) return 1;
  return static_cast<float>(kind == Kind::spike ? settings.spike_thresh : settings.autocorr_thresh);
}

bool Nominations::offer(const RowId& id, ScoreRange score, const FoldFocus& focus) {
  if (score.high < bar(id.kind)) return false;
  const float reported_above = threshold(id.kind);
  const std::lock_guard lock(mutex_);
  bars_[id.kind] = std::max(bar(id.kind), std::min(score.low, reported_above));
  candidates_.push_back({.id = id,
                         .may_report = score.high >= reported_above,
                         .ceiling = score.high,
                         .focus = focus});
  return candidates_.back().may_report;
}

void Nominations::add(const Candidate& candidate) {
  const std::lock_guard lock(mutex_);
  candidates_.push_back(candidate);
}

}  // namespace starsieve::cpu
