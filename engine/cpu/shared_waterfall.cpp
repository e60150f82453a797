#include "engine/cpu/shared_waterfall.h"

#include <algorithm>

namespace starsieve::cpu {

void SharedWaterfall::set_spike_bars(int length) {
  const RowPowers& rows = context_.tables.rows(length);
  const float bar = std::max(context_.nominations.bar(Kind::spike), 0.F) * kPowerUnit / rows.usual;
  spike_bars_.clear();
  for (const float mean : rows.mean) {
    const float least = mean == 0 ? 65536 : spectra_.error().least_measured(bar * mean, 1);
    spike_bars_.push_back(static_cast<int>(std::min(least, 65536.F)));
  }
  lowest_spike_bar_ = std::ranges::min(spike_bars_);
}

void SharedWaterfall::list_spikes(std::uint32_t step) {
  for (int t = 0; t < static_cast<int>(spike_bars_.size()); ++t) {
    std::uint16_t peak = 0;
    for (int index = 0; index < spectra_.strips(); ++index) {
      const std::uint16_t* row = spectra_.strip(index) + t * kStripLanes;
      for (int lane = 0; lane < kStripLanes; ++lane) peak = std::max(peak, row[lane]);
    }
    if (peak >= spike_bars_[t]) suspects_.emplace_back(step, t);
  }
}

void SharedWaterfall::screen_tile(const GroupSpectra::Subgroup& subgroup, const SeriesGates* gates,
                                  int first_bin) {
  const LengthPlan& shape = context_.tables.plan.of(context_.step(subgroup.steps.front()));
  const Refiner refiner = std::bind_front(&GroupSpectra::refine, &spectra_);
  for (std::size_t i = 0; i < subgroup.steps.size(); ++i) {
    context_.control.pass();
    const int peak = spectra_.interpolate(subgroup, i);
    if (shape.spikes && peak >= lowest_spike_bar_) list_spikes(subgroup.steps[i]);
    // Reading the clock for each strip would take a hundredth of the time, so where a step is
    // folded its gates count toward that.
    const bool folds = context_.tables.plan.seeks(context_.step(subgroup.steps[i]), Kind::pulse);
    const StageClock::Scope scope(context_.clock, folds ? Stage::folding : Stage::series_gates);
    for (int index = 0; index < spectra_.strips(); ++index) {
      const int bin = first_bin + index * kStripLanes;
      strips_.screen({.step = subgroup.steps[i],
                      .first_bin = bin,
                      .values = spectra_.strip(index),
                      .error = subgroup.errors[i],
                      .searched = searched_lanes(bin, shape.length),
                      .refiner = &refiner},
                     gates[i]);
    }
  }
}

bool SharedWaterfall::screen(const RateGroup& group) {
  const LengthPlan& shape = context_.tables.plan.of(context_.step(group.steps.front()));
  const StageClock::Scope scope(context_.clock, Stage::half_bin_spectra);
  if (!spectra_.transform(group)) return false;
  strips_.prepare(shape, spectra_.error());
  set_spike_bars(shape.length);
  std::vector<SeriesGates> gates;  // of each step
  for (const GroupSpectra::Subgroup& subgroup : spectra_.subgroups()) {
    for (const PowerError& error : subgroup.errors) gates.emplace_back(context_, shape, error);
  }

  suspects_.clear();
  const StageClock::Scope interpolation(context_.clock, Stage::interpolation);
  for (int first_bin = 0; first_bin < shape.length; first_bin += spectra_.tile_bins()) {
    for (const GroupSpectra::Subgroup& subgroup : spectra_.subgroups()) {
      if (!spectra_.bend_tile(subgroup, first_bin)) return false;
      screen_tile(subgroup, &gates[subgroup.steps.data() - group.steps.data()], first_bin);
    }
  }
  std::sort(suspects_.begin(), suspects_.end());
  suspects_.erase(std::unique(suspects_.begin(), suspects_.end()), suspects_.end());
  for (const auto& [step, t] : suspects_) floats_.recheck(step, t, true, false);
  return true;
}

}  // namespace starsieve::cpu
