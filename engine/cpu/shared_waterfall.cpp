#include "engine/cpu/shared_waterfall.h"

#include <algorithm>
#include <cmath>

namespace starsieve::cpu {
namespace {

// What rounding the bins to bytes does to a sum (rms). The first factor is √(2/12).
constexpr float kByteError = 0.4083F * WaterfallTaps::kMostNoiseGain;

// Makes the highest bin of a spectrum fill a byte, in units of 32768. A power may have been rounded
// down by 1. Faint spectra get less, which leaves their `growth` enough digits.
std::int16_t byte_scale(int peak) {
  return static_cast<std::int16_t>(127 * std::sqrt(32768.0 / (std::max(peak, 4 * kPowerUnit) + 1)));
}

}  // namespace

bool SharedWaterfall::transform(int length, std::uint64_t quadratic) {
  const RowPowers& rows = context_.tables.rows(length);
  const int spectra = static_cast<int>(rows.mean.size());
  quadratic_ = quadratic;
  tile_bins_ = std::clamp(length / 16, 2 * kStripLanes, 16 * kStripLanes);
  strip_size_ = (spectra + 1) * kStripLanes;  // the odd row keeps strips in different cache sets
  with_room(tile_, strip_size_ * strips_a_tile());
  const std::size_t plane_size = length + tile_bins_ + kBlock;
  source_ = {with_room(planes_, 2 * plane_size * spectra), plane_size, length, spectra};
  if (tapers_[length].empty()) tapers_[length] = taper_of(kWaterfallTaps, length);

  int peak = 0;
  row_scales_.resize(spectra);
  for (int t = 0; t < spectra; ++t) {
    if (!spectrum_.compute(context_.tables.samples(t * length, quadratic), length, rows.usual,
                           tapers_[length].data())) {
      return false;
    }
    peak = std::max(peak, spectrum_.peak);
    store_row(t);
  }
  const float loudest_part = std::max(rows.loudest_part, 1.F);
  fine_error_ = PowerError::of_taps(kWaterfallTaps.error, kPowerUnit * loudest_part,
                                    static_cast<float>(peak));
  const float window_error =
      std::hypot(static_cast<float>(kWaterfallTaps.error), WaterfallTaps::kRoundingError);
  error_ = PowerError::of_taps(window_error, kPowerUnit * loudest_part, static_cast<float>(peak));
  const float of_bytes = kByteError * std::sqrt(32768.F) / byte_scale(peak);
  error_.amplitude = std::hypot(error_.amplitude, of_bytes);
  return true;
}

void SharedWaterfall::store_row(int t) {
  const std::int16_t scale = byte_scale(spectrum_.peak);
  const float shrunk = scale / 32768.F;
  row_scales_[t] = 1 / (shrunk * shrunk);
  for (const int half : {0, 1}) {
    store_plane(spectrum_.bins[half].data(), spectrum_.layout, scale, source_.plane_size,
                &planes_[(2 * t + half) * source_.plane_size]);
    if (!context_.tables.plan.of_length(source_.length).gaussians) continue;
    const std::size_t size = spectrum_.layout.size();
    std::copy_n(spectrum_.bins[half].data(), size,
                with_room(fine_bins_, 2 * size * source_.spectra) + (2 * t + half) * size);
  }
}

PowerError SharedWaterfall::refine(std::uint32_t step, int bin, float* series) const {
  const int length = source_.length;
  const Columns layout = context_.tables.half_bins(length).fft.output;
  const ShiftTaps& table = context_.tables.waterfall_taps().exact();
  const std::uint64_t change = context_.quadratic(step) - quadratic_;
  const int first_entry = table.first_entry(bend_of(change, length));
  for (int t = 0; t < source_.spectra; ++t) {
    const TapPlace place = place_taps(kWaterfallTaps, shift_of(change, length, t), length);
    std::complex<float> sum = 0;
    int half_bin = place.first_half_bin + 2 * bin;
    for (const std::complex<float> tap : table.at(first_entry + place.fraction)) {
      const std::int16_t* value = &fine_bins_[(2 * t + half_bin % 2) * layout.size() +
                                              layout.offset_of(half_bin / 2 & (length - 1))];
      sum += tap * std::complex<float>(value[0], value[kBlock]);
      ++half_bin;
    }
    series[t] = std::norm(sum) / 32768;
  }
  return fine_error_;
}

void SharedWaterfall::write_recipes(std::uint64_t quadratic, RowRecipe* recipes) const {
  const WaterfallTaps& taps = context_.tables.waterfall_taps();
  const std::uint64_t change = quadratic - quadratic_;
  const int first_entry = taps.exact().first_entry(bend_of(change, source_.length));
  for (int t = 0; t < source_.spectra; ++t) {
    const TapPlace place =
        place_taps(kWaterfallTaps, shift_of(change, source_.length, t), source_.length);
    const WaterfallTaps::Entry& entry = taps.at(first_entry + place.fraction);
    const auto growth = static_cast<std::int16_t>(32768 * (entry.power_scale * row_scales_[t] - 1));
    recipes[t] = {place.first_half_bin, entry.taps, {growth, growth}};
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

  const Refiner refiner = std::bind_front(&SharedWaterfall::refine, this);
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
        strips_.screen({.step = group.steps[i],
                        .first_bin = bin,
                        .values = strip(index),
                        .error = error_,
                        .searched = searched_lanes(bin, shape.length),
                        .refiner = shape.gaussians ? &refiner : nullptr});
      }
    }
  }
  std::sort(suspects_.begin(), suspects_.end());
  suspects_.erase(std::unique(suspects_.begin(), suspects_.end()), suspects_.end());
  for (const auto& [step, t] : suspects_) floats_.recheck(step, t, true, false);
  return true;
}

}  // namespace starsieve::cpu
