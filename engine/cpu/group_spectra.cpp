#include "engine/cpu/group_spectra.h"

#include <algorithm>
#include <cmath>

namespace starsieve::cpu {
namespace {

// The rms of x² about its mean: √(4/45).
constexpr float kErrorARadian = 0.2982F;
// What rounding the bins to bytes does to an amplitude of 1 (rms). The first factor is √(2/12).
constexpr float kByteError = 0.4083F * WaterfallTaps::kMostNoiseGain / WaterfallTaps::kByteUnit;
constexpr float kUsualAmplitude = 16;
static_assert(kUsualAmplitude * kUsualAmplitude == kPowerUnit);

// Spikes and triplets stand so far above noise that they bear a larger error than sums do.
bool adds_up_powers(const LengthPlan& shape) { return shape.gaussians || shape.pulses; }

}  // namespace

double most_bend_in_group(const LengthPlan& shape) { return adds_up_powers(shape) ? 1 : 1.75; }

// What a bend leaves over gathers in the next bin, and a tone may be stronger than the group's
// waterfall shows. In a single power that is within the plain allowance, but in a sum it adds up.
double weight_of_peak(const LengthPlan& shape, double bend) {
  return adds_up_powers(shape) ? margin("bent-bin", 2.5 + bend * bend / 4, 1) : 1;
}

double GroupSpectra::bend_at(std::uint64_t quadratic) const {
  return bend_of(quadratic - quadratic_, shape_->length);
}

TapPlace GroupSpectra::place_of(std::uint64_t quadratic, int t) const {
  const int length = shape_->length;
  return place_taps(kFractionTaps, shift_of(quadratic - quadratic_, length, t), length);
}

float GroupSpectra::of_window(float window_error, double peak_weight) const {
  const float loudest_part =
      kPowerUnit * std::max(context_.tables.rows(shape_->length).loudest_part, 1.F);
  return PowerError::of_taps(window_error, loudest_part, static_cast<float>(peak_weight * peak_))
      .amplitude;
}

// docs/margins.md derives it.
PowerError GroupSpectra::error_of(std::uint32_t step, const WaterfallTaps::Bend& bend,
                                  bool in_bytes) const {
  const auto unbent = static_cast<float>(bend_at(context_.quadratic(step)) - bend.radians);
  const float of_bend = std::hypot(bend.misfit, margin("unbent", kErrorARadian * unbent));
  const float of_shift = std::hypot(static_cast<float>(kFractionTaps.error),
                                    in_bytes ? WaterfallTaps::kRoundingError : 0);
  return {std::hypot(of_window(of_bend, weight_of_peak(*shape_, bend.radians)),
                     of_window(of_shift, 1), in_bytes ? kByteError * kUsualAmplitude : 0),
          0};
}

// A wider subgroup saves bending, and its larger error leaves more series to be checked.
double GroupSpectra::most_bend_in_subgroup(const RateGroup& group) const {
  const double most_error = (adds_up_powers(*shape_) ? 0.031 : 0.1) * kUsualAmplitude;
  const double widest = std::abs(bend_at(context_.quadratic(group.steps.front())));
  constexpr double kEnoughSteps = 32;
  constexpr double kHarmless = 0.012;
  return std::min(
      most_error / of_window(kErrorARadian, weight_of_peak(*shape_, widest)),
      std::max(kEnoughSteps * widest / static_cast<double>(group.steps.size()), kHarmless));
}

GroupSpectra::Subgroup GroupSpectra::plan_subgroup(const RateGroup& steps) const {
  const WaterfallTaps& taps = context_.tables.waterfall_taps();
  Subgroup subgroup{steps.steps, &taps.nearest(bend_at(steps.quadratic)), {}, {}, {}};
  subgroup.recipes.resize(steps.steps.size() * shape_->spectra);
  std::vector<std::uint64_t> quadratics;
  for (const std::uint32_t step : steps.steps) {
    quadratics.push_back(context_.quadratic(step));
    subgroup.errors.push_back(error_of(step, *subgroup.bend, true));
  }
  const std::uint64_t lowest =
      std::ranges::min(quadratics, {}, [&](std::uint64_t quadratic) { return bend_at(quadratic); });
  for (int t = 0, at = 0; t < shape_->spectra; ++t) {
    const int first = place_of(lowest, t).first_half_bin & -(2 * kBlock);
    int furthest = 0;
    for (std::size_t i = 0; i < steps.steps.size(); ++i) {
      const TapPlace place = place_of(quadratics[i], t);
      const int offset = (place.first_half_bin - first) & (2 * rows_.bins - 1);
      furthest = std::max(furthest, offset);
      subgroup.recipes[i * shape_->spectra + t] = {at + offset, taps.bytes()[place.fraction]};
    }
    const int needed = furthest + 2 * (tile_bins_ - 1) + kFractionTaps.count;
    const int count = RowPart::rounded_up(needed);
    subgroup.parts.push_back({first / 2, count, at});
    at += count;
  }
  return subgroup;
}

bool GroupSpectra::transform(const RateGroup& group) {
  shape_ = &context_.tables.plan.of(context_.step(group.steps.front()));
  quadratic_ = group.quadratic;
  const int length = shape_->length;
  const int spectra = shape_->spectra;
  tile_bins_ = std::clamp(length / 16, 2 * kStripLanes, 16 * kStripLanes);
  // The odd row, and the tile's width, keep strips and planes in different sets of the cache.
  strip_size_ = (spectra + 1) * kStripLanes;
  with_room(powers_, strip_size_ * strips());
  const int plane_size =
      CentredRows::kLead + length + std::min(tile_bins_, length / 16) + CentredRows::kTail;
  rows_ = {with_room(centred_, CentredRows::kPlanes * plane_size * spectra), plane_size, length};
  if (tapers_[length].empty()) tapers_[length] = taper_of(kFractionTaps, length);

  peak_ = 0;
  for (int t = 0; t < spectra; ++t) {
    if (!spectrum_.compute(context_.tables.samples(t * length, quadratic_), length,
                           context_.tables.rows(length).usual, tapers_[length].data())) {
      return false;
    }
    peak_ = std::max(peak_, spectrum_.peak);
    store_centred(spectrum_.bins, spectrum_.layout, rows_, t);
  }

  refined_step_.reset();
  subgroups_.clear();
  error_ = {};
  int bytes = 0;
  for (const RateGroup& steps : make_rate_groups(
           context_.tables.plan, group.steps, group.steps.size(), most_bend_in_subgroup(group))) {
    const Subgroup& subgroup = subgroups_.emplace_back(plan_subgroup(steps));
    bytes = std::max(bytes, subgroup.parts.back().at + subgroup.parts.back().count);
    for (const PowerError& error : subgroup.errors)
      error_.amplitude = std::max(error_.amplitude, error.amplitude);
  }
  bytes += BytePlanes::kSpare;
  planes_.re = with_room(bytes_, 2 * bytes);
  planes_.im = planes_.re + bytes;
  return true;
}

bool GroupSpectra::bend_tile(const Subgroup& subgroup, int first_bin) {
  return rebend_rows(rows_, subgroup.bend->factors, subgroup.parts, first_bin, planes_);
}

int GroupSpectra::interpolate(const Subgroup& subgroup, std::size_t index) {
  const std::size_t spectra = shape_->spectra;
  return interpolate_strips(planes_, std::span(subgroup.recipes).subspan(index * spectra, spectra),
                            strips(), strip_size_, powers_.data());
}

PowerError GroupSpectra::refine(std::uint32_t step, int bin, float* series) {
  if (refined_step_ != step) {
    const WaterfallTaps& taps = context_.tables.waterfall_taps();
    const std::uint64_t quadratic = context_.quadratic(step);
    const WaterfallTaps::Bend& bend = taps.nearest(bend_at(quadratic));
    fine_recipes_.resize(shape_->spectra);
    plan_refining(shape_->length, bend.exact, taps.exact().data(), quadratic - quadratic_,
                  fine_recipes_);
    refined_error_ = error_of(step, bend, false);
    refined_step_ = step;
  }
  refine_series(rows_, fine_recipes_, bin, series);
  return refined_error_;
}

}  // namespace starsieve::cpu
