// The rule that spikes and autocorrelations share: the few highest values of a row, over its mean.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/base/rounding.h"
#include "engine/judge/step_findings.h"

namespace starsieve {

struct PeakRule {
  Kind kind;
  int first_index;
  std::int64_t most;
  double threshold;
};

// Where the highest value is, and then the next lower ones that are over the threshold.
inline std::vector<int> peaks_in(std::span<const double> values, double mean, double highest,
                                 const PeakRule& rule) {
  if (rule.most == 1) {
    const auto first = std::find(values.begin() + rule.first_index, values.end(), highest);
    return {static_cast<int>(first - values.begin())};
  }
  std::vector<int> peaks;
  const double too_low = std::min(highest, 0.999 * rule.threshold * mean);  // spares the division
  for (int i = rule.first_index; i < static_cast<int>(values.size()); ++i) {
    if (values[i] < too_low) continue;
    if (values[i] == highest || static_cast<float>(values[i] / mean) > rule.threshold)
      peaks.push_back(i);
  }
  std::stable_sort(peaks.begin(), peaks.end(), [&](int a, int b) { return values[a] > values[b]; });
  const auto tied = [&](int a, int b) { return values[a] == values[b]; };
  peaks.erase(std::unique(peaks.begin(), peaks.end(), tied), peaks.end());
  peaks.resize(std::min<std::size_t>(peaks.size(), rule.most));
  return peaks;
}

// Adds make_signal(index) for each peak that matters, and returns the highest peak_power.
template <typename MakeSignal>
double find_peaks(StepFindings& findings, int t, std::span<const double> values, double mean,
                  const PeakRule& rule, MakeSignal make_signal) {
  if (!(mean > 0)) return 0;
  const double highest = max_of(values.subspan(rule.first_index));
  const auto top_score = static_cast<float>(highest / mean);
  if (top_score <= rule.threshold && !findings.could_be_best(rule.kind, top_score))
    return highest / mean;

  for (const int index : peaks_in(values, mean, highest, rule)) {
    const float score = to_single(values[index] / mean);
    Signal signal = make_signal(index);
    signal.peak_power = score;
    signal.mean_power = 1;
    findings.add(t, std::move(signal), score, score > rule.threshold);
  }
  return highest / mean;
}

}  // namespace starsieve
