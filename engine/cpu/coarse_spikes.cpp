#include "engine/cpu/coarse_spikes.h"

#include <algorithm>
#include <limits>

#include "engine/cpu/kernels/spike_taps.h"

namespace starsieve::cpu {

// Returns the most by which any of the steps' taps can multiply a window's weighted energy.
float CoarseSpikes::gather_taps(int length, int t, std::uint64_t quadratic,
                                std::span<const std::uint32_t> steps) {
  const ShiftTaps& table = context_.tables.spike_taps();
  taps_.assign((steps.size() + kBlock - 1) / kBlock * kBlockTapsSize, 0);
  entries_.clear();
  for (const std::uint32_t step : steps) {
    const std::uint64_t own = context_.quadratic(step);
    entries_.push_back(table.at(table.first_entry(bend_of(own - quadratic, length)) +
                                place_taps(kSpikeTaps, shift_of(own, length, t), length).fraction));
    // The table is larger than the near caches.
    __builtin_prefetch(&entries_.back().front());
    __builtin_prefetch(&entries_.back()[kSpikeTaps.count / 2]);
    __builtin_prefetch(&entries_.back().back());
  }
  float most_gain = 0;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const auto taps = entries_[i];
    set_taps(static_cast<int>(i), taps, taps_.data());
    most_gain = std::max(most_gain, window_gain(taps));
  }
  return most_gain;
}

PowerError CoarseSpikes::error_beside(int peak) const {
  return PowerError::of_taps(kSpikeTaps.error, loudest_part_, static_cast<float>(peak));
}

int CoarseSpikes::least_energy(int peak) const {
  // Each power may have been rounded down by 1.
  constexpr float kWeights = kSpikeTaps.count - 4 + 4 * kEndWeight;
  const float bar = std::clamp(context_.nominations.bar(Kind::spike), 0.F, 1000.F) * kPowerUnit;
  return static_cast<int>(error_beside(peak).least_measured(bar, 1) / most_gain_ - kWeights);
}

SurveyWants CoarseSpikes::aim_at(int length, int t, std::uint64_t quadratic,
                                 std::span<const std::uint32_t> steps) {
  const StageClock::Scope scope(context_.clock, Stage::coarse_spikes);
  loudest_part_ = kPowerUnit * context_.tables.rows(length).unevenness[t];
  most_gain_ = gather_taps(length, t, quadratic, steps);
  // The rung's own peak is not known until all of it has been seen.
  return {least_energy(HalfBinSpectrum::kHighestPeak), length / 4U};
}

std::vector<float> CoarseSpikes::ceilings(const RungSurvey& survey) {
  const StageClock::Scope scope(context_.clock, Stage::coarse_spikes);
  std::vector<float> result(entries_.size(), std::numeric_limits<float>::infinity());
  if (!survey.has_all_windows) return result;

  peaks_.assign((entries_.size() + kBlock - 1) / kBlock * kBlock, 0);
  const int bar = least_energy(survey.peak);
  for (const BrightWindow& window : survey.windows) {
    if (window.energy < bar) continue;
    raise_peaks(window.bins, taps_.data(), static_cast<int>(peaks_.size()), peaks_.data());
  }
  const PowerError error = error_beside(survey.peak);
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    result[i] =
        error.most_true(peaks_[i] / (32768.F * kSpikeTapUnit * kSpikeTapUnit), 1) / kPowerUnit;
  }
  return result;
}

}  // namespace starsieve::cpu
