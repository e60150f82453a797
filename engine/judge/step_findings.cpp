#include "engine/judge/step_findings.h"

#include <algorithm>
#include <array>

#include "engine/judge/location.h"

namespace starsieve {
namespace {

// In a fixed order, but as eight chains, since one would wait on each result.
template <typename Combine>
double reduce_in_chains(std::span<const double> values, Combine combine) {
  std::array<double, 8> chains{};
  std::size_t i = 0;
  for (; i + chains.size() <= values.size(); i += chains.size()) {
    for (std::size_t j = 0; j < chains.size(); ++j) chains[j] = combine(chains[j], values[i + j]);
  }
  double result = 0;
  for (; i < values.size(); ++i) result = combine(result, values[i]);
  for (const double chain : chains) result = combine(result, chain);
  return result;
}

}  // namespace

double mean_of(std::span<const double> values) {
  return reduce_in_chains(values, [](double a, double b) { return a + b; }) /
         static_cast<double>(values.size());
}

double max_of(std::span<const double> values) {
  return reduce_in_chains(values, [](double a, double b) { return a > b ? a : b; });
}

float score_to_beat(const SearchPlan& plan, const SearchState& state, Kind kind) {
  if (const auto& best = state.best[kind]) return best->score;
  if (kind == Kind::gaussian) return kLowestGaussianScore;
  return kind == Kind::pulse ? static_cast<float>(plan.header.analysis.pulse_display_thresh) : 0;
}

StepFindings::StepFindings(const SearchPlan& search_plan, std::uint32_t step_number,
                           const SearchState& state)
    : plan(search_plan),
      settings(plan.header.analysis),
      step(plan.schedule.steps[step_number]),
      shape(plan.of(step)),
      spectrum_seconds(step.length / plan.header.sample_rate),
      gaussian_fitted(state.gaussian_fitted),
      step_number_(step_number),
      room_(settings.max_signals - state.reported_total()) {
  for (const Kind kind : kKinds) best_[kind] = score_to_beat(plan, state, kind);
}

Signal StepFindings::signal_at(Kind kind, int bin, double position) const {
  return locate(plan, step, kind, bin, (position + 0.5) * spectrum_seconds);
}

void StepFindings::add(int row, Signal signal, float score, bool reported) {
  best_[signal.kind] = std::max(best_[signal.kind], score);
  reported_ += reported ? 1 : 0;
  detections.push_back(
      {std::move(signal), score, reported, step_number_, static_cast<std::uint32_t>(row)});
}

}  // namespace starsieve
