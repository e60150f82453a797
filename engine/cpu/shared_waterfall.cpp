#include "engine/cpu/shared_waterfall.h"

#include <algorithm>
#include <cstring>

namespace starsieve::cpu {

bool SharedWaterfall::transform(int length, std::uint64_t quadratic) {
  const RowPowers& rows = context_.tables.rows(length);
  const int spectra = static_cast<int>(rows.mean.size());
  quadratic_ = quadratic;
  tile_bins_ = std::clamp(length / 64, 2 * kStripLanes, 16 * kStripLanes);
  strip_size_ = (spectra + 1) * kStripLanes;  // the odd row keeps strips in different cache sets
  with_room(tile_, strip_size_ * strips_a_tile());
  const std::size_t plane_size = length + tile_bins_ + kBlock;
  source_ = {with_room(planes_, 4 * plane_size * spectra), plane_size, length, spectra};
  if (tapers_[length].empty()) tapers_[length] = taper_of(kWaterfallTaps, length);

  int peak = 0;
  for (int t = 0; t < spectra; ++t) {
    if (!spectrum_.compute(context_.tables.samples(t * length, quadratic), length, rows.usual,
                           tapers_[length].data(), false)) {
      return false;
    }
    peak = std::max(peak, spectrum_.peak);
    store_row(t);
  }
  const float loudest_part = std::max(rows.loudest_part, 1.F);
  error_ = PowerError::of_taps(kWaterfallTaps.error, kPowerUnit * loudest_part, peak);
  return true;
}

void SharedWaterfall::store_row(int t) {
  const std::size_t size = source_.plane_size;
  const Columns layout = spectrum_.layout;
  for (const int half : {0, 1}) {
    std::int16_t* re = &planes_[(4 * t + 2 * half) * size];
    const std::int16_t* bins = spectrum_.bins[half].data();
    for (std::size_t bin = 0; bin < size; bin += kBlock) {
      const std::int16_t* block =
          bins + layout.offset_of(static_cast<int>(bin) & (source_.length - 1));
      std::memcpy(re + bin, block, kBlock * sizeof *block);
      std::memcpy(re + size + bin, block + kBlock, kBlock * sizeof *block);
    }
  }
}

void SharedWaterfall::write_recipes(std::uint64_t quadratic, RowRecipe* recipes) const {
  const WaterfallTaps& taps = context_.tables.waterfall_taps();
  const std::uint64_t change = quadratic - quadratic_;
  const int first_entry = taps.taps.first_entry(bend_of(change, source_.length));
  for (int t = 0; t < source_.spectra; ++t) {
    const TapPlace place =
        place_taps(kWaterfallTaps, shift_of(change, source_.length, t), source_.length);
    recipes[t] = {place.first_half_bin, taps.fixed[first_entry + place.fraction]};
  }
}

int SharedWaterfall::interpolate(const RowRecipe* recipes, int first_bin) {
  return interpolate_strips(source_, recipes, first_bin, strips_a_tile(), strip_size_,
                            tile_.data());
}

int SharedWaterfall::interpolate(std::uint64_t quadratic, int first_bin) {
  write_recipes(quadratic, with_room(recipes_, source_.spectra));
  return interpolate(recipes_.data(), first_bin);
}

void SharedWaterfall::set_spike_bars() {
  const RowPowers& rows = context_.tables.rows(source_.length);
  const float bar = std::max(context_.nominations.bar(Kind::spike), 0.F) * kPowerUnit / rows.usual;
  spike_bars_.clear();
  for (const float mean : rows.mean) {
    const float least = mean == 0 ? 65536 : error_.least_measured(bar * mean, 1);
    spike_bars_.push_back(static_cast<int>(std::min(least, 65536.F)));
  }
}

void SharedWaterfall::list_spikes(std::uint32_t step) {
  for (int t = 0; t < source_.spectra; ++t) {
    std::uint16_t peak = 0;
    for (int index = 0; index < strips_a_tile(); ++index) {
      const std::uint16_t* row = strip(index) + t * kStripLanes;
      for (int lane = 0; lane < kStripLanes; ++lane) peak = std::max(peak, row[lane]);
    }
    if (peak >= spike_bars_[t]) suspects_.emplace_back(step, t);
  }
}

bool SharedWaterfall::screen(const RateGroup& group) {
  const LengthPlan& shape = context_.tables.plan.of(context_.step(group.steps.front()));
  const StageClock::Scope scope(context_.clock, Stage::half_bin_spectra);
  if (!transform(shape.length, group.quadratic)) return false;
  strips_.prepare(shape, error_);
  set_spike_bars();
  const int lowest_spike_bar = *std::min_element(spike_bars_.begin(), spike_bars_.end());
  RowRecipe* recipes = with_room(recipes_, group.steps.size() * shape.spectra);
  for (std::size_t i = 0; i < group.steps.size(); ++i) {
    write_recipes(context_.quadratic(group.steps[i]), recipes + i * shape.spectra);
  }

  suspects_.clear();
  const StageClock::Scope gates(context_.clock, Stage::series_gates);
  for (int first_bin = 0; first_bin < shape.length; first_bin += tile_bins_) {
    for (std::size_t i = 0; i < group.steps.size(); ++i) {
      context_.control.pass();
      {
        const StageClock::Scope interpolation(context_.clock, Stage::interpolation);
        const int peak = interpolate(recipes + i * shape.spectra, first_bin);
        if (shape.spikes && peak >= lowest_spike_bar) list_spikes(group.steps[i]);
      }
      for (int index = 0; index < strips_a_tile(); ++index) {
        const int bin = first_bin + index * kStripLanes;
        strips_.screen(
            {group.steps[i], bin, strip(index), error_, searched_lanes(bin, shape.length)});
      }
    }
  }
  std::sort(suspects_.begin(), suspects_.end());
  suspects_.erase(std::unique(suspects_.begin(), suspects_.end()), suspects_.end());
  for (const auto& [step, t] : suspects_) floats_.recheck(step, t, true, false);
  return true;
}

}  // namespace starsieve::cpu
