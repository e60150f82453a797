#include "engine/cpu/direct_step.h"

#include <algorithm>

#include "engine/cpu/kernels/fft.h"
#include "engine/cpu/kernels/power.h"

namespace starsieve::cpu {

void DirectStep::screen(std::uint32_t step) {
  const SearchPlan& plan = context_.tables.plan;
  const LengthPlan& shape = plan.of(context_.step(step));
  const int length = shape.length;
  for (const Kind kind : kKinds) {
    const int shortest = kind == Kind::autocorr ? kShortestAutocorr : kShortestFft;
    if (length < shortest && plan.seeks(context_.step(step), kind)) {
      context_.nominations.add({.id = {step, kEveryRow, kind}});
    }
  }
  if (length < kShortestFft) return;

  // With no series to keep, every spectrum reuses the same memory. Rows a power of two apart would
  // all fall in one set of the cache.
  const int together = FloatSpectra::together(length);
  const std::size_t stride = together > 1 ? length : length + kBlock;
  const int kept = shape.has_series() ? shape.spectra : 0;
  with_room(power_, stride * (kept + together) + kStripLanes);
  const StageClock::Scope scope(context_.clock, Stage::float_spectra);
  for (int first = 0; first < shape.spectra; first += together) {
    context_.control.pass();
    float* power = &power_[kept > 0 ? first * stride : 0];
    spectra_.compute(step, first, power);
    for (int t = first; t < std::min(first + together, shape.spectra); ++t, power += stride) {
      if (shape.spikes) spectra_.check_spikes(step, t, power);
      if (shape.autocorrs && length >= kShortestAutocorr) spectra_.check_autocorrs(step, t, power);
    }
  }
  if (shape.has_series()) screen_series(step, stride);
}

void DirectStep::screen_series(std::uint32_t step, std::size_t stride) {
  const StageClock::Scope scope(context_.clock, Stage::series_gates);
  const LengthPlan& shape = context_.tables.plan.of(context_.step(step));
  const float faint = faint_share() * context_.tables.rows(shape.length).loudest;
  // Each series is scaled by its own mean, so the faintest that is kept has the largest error.
  PowerError error = PowerError::of_floats(kPowerUnit / kFaintShare);
  error.rounding = margin("stored-powers", 0.5F);
  strips_.prepare(shape, error);
  const SeriesGates gates(context_, shape, error);

  std::uint16_t* values = with_room(strip_, shape.spectra * kStripLanes);
  for (int bin = 0; bin < shape.length; bin += kStripLanes) {
    const LaneMask unknown = quantise_strip(&power_[bin], stride, shape.spectra, faint, values);
    strips_.screen({step, bin, values, error, searched_lanes(bin, shape.length), unknown,
                    &power_[bin], stride},
                   gates);
  }
}

}  // namespace starsieve::cpu
