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

// Adds make_signal(index) for each peak that matters, and returns the highest peak_power.
template <typename MakeSignal>
double find_peaks(StepFindings& findings, int t, std::span<const double> values, double mean,
                  const PeakRule& rule, MakeSignal make_signal) {
  if (!(mean > 0)) return 0;
  const auto score_of = [&](double value) { return static_cast<float>(value / mean); };
  const double highest = max_of(values.subspan(rule.first_index));
  if (score_of(highest) <= rule.threshold &&
      !findings.could_be_best(rule.kind, score_of(highest))) {
    return highest / mean;
  }

  std::vector<int> peaks;
  for (int i = rule.first_index; i < static_cast<int>(values.size()); ++i) {
    if (values[i] == highest || score_of(values[i]) > rule.threshold) peaks.push_back(i);
  }
  std::stable_sort(peaks.begin(), peaks.end(), [&](int a, int b) { return values[a] > values[b]; });
  const auto tied = [&](int a, int b) { return values[a] == values[b]; };
  peaks.erase(std::unique(peaks.begin(), peaks.end(), tied), peaks.end());
  peaks.resize(std::min<std::size_t>(peaks.size(), rule.most));

  for (const int index : peaks) {
    const float score = to_single(values[index] / mean);
    Signal signal = make_signal(index);
    signal.peak_power = score;
    signal.mean_power = 1;
    findings.add(t, std::move(signal), score, score > rule.threshold);
  }
  return highest / mean;
}

}  // namespace starsieve
