#include "engine/cpu/strip_screen.h"

#include <algorithm>
#include <bit>

namespace starsieve::cpu {

void StripScreen::prepare(const LengthPlan& shape, const PowerError& error) {
  shape_ = &shape;
  if (shape.pulses) fold_bars_.emplace(shape, error);
  summaries_.resize(shape.segments.count);
}

void StripScreen::screen(const Strip& strip, const SeriesGates& gates) {
  const Segments& segments = shape_->segments;
  const std::vector<bool>& silent = context_.tables.rows(shape_->length).silent;
  const bool folds = context_.tables.plan.seeks(context_.step(strip.step), Kind::pulse);

  LaneMask gaussians = 0;
  if (shape_->gaussians)
    gaussians = strip.unknown | box_gate(strip.values, gates.gaussians, box_scratch_);

  LaneMask triplets = shape_->triplets ? strip.unknown : 0;
  for (int index = 0; index < segments.count && (shape_->triplets || folds); ++index) {
    const std::uint16_t* segment = strip.values + segments.start(index) * kStripLanes;
    summarise_segment(segment, segments.length, summaries_[index]);
    if (!shape_->triplets || silent[index]) continue;
    triplets |= triplet_gate(summaries_[index], gates.triplets);
  }

  suspects_.clear();
  if (folds) {
    const StageClock::Scope scope(context_.clock, Stage::folding);
    for (int index = 0; index < segments.count; ++index) {
      if (!silent[index]) fold_segment(strip, index);
    }
  }
  gaussians &= strip.searched;
  triplets &= strip.searched;
  if ((gaussians | triplets) != 0 || !suspects_.empty()) check_lanes(strip, gaussians, triplets);
}

void StripScreen::fold_segment(const Strip& strip, int segment) {
  context_.control.pass();
  const FoldPlan& plan = shape_->folds;
  const FoldBars& bars = fold_bars_->at(context_.nominations.bar(Kind::pulse), summaries_[segment]);
  LaneMask whole = strip.searched;  // to be folded at every period in single precision
  if (bars.usable) {
    const LaneMask known = strip.searched & ~strip.unknown;
    const ByteLanes lanes = make_bytes(strip.values + shape_->segments.start(segment) * kStripLanes,
                                       shape_->segments.length, summaries_[segment], known,
                                       bars.pivot, bars.least_surplus, bytes_);
    whole &= ~lanes.converted;
    if (plan.depths < 3) {
      whole |= lanes.with_surplus;
    } else if (lanes.with_surplus != 0) {
      context_.clock.count(Stage::sparse_folds);
      whole |= sparse_fold_.fold(bytes_, plan, bars, lanes.with_surplus, segment, suspects_);
    }
    for (int family = 0; family < 3 && plan.depths >= 3 && whole != strip.searched; ++family) {
      context_.clock.count(Stage::comb_folds);
      comb_fold(bytes_, plan.families[family], plan.depths, bars.sums[family].data(),
                strip.searched & ~whole, {0, segment, family}, comb_scratch_, suspects_);
    }
  }
  for (; whole != 0; whole &= whole - 1) {
    for (int family = 0; family < 3; ++family) {
      suspects_.push_back({std::countr_zero(whole), segment, family,
                           plan.families[family].bottom + 1, plan.families[family].top});
    }
  }
}

void StripScreen::check_lanes(const Strip& strip, LaneMask gaussians, LaneMask triplets) {
  const StageClock::Scope scope(context_.clock, Stage::series_checks);
  std::sort(suspects_.begin(), suspects_.end());
  suspects_.erase(std::unique(suspects_.begin(), suspects_.end()), suspects_.end());
  LaneMask lanes = gaussians | triplets;
  for (const FoldSuspect& suspect : suspects_) lanes |= LaneMask{1} << suspect.lane;

  for (auto first = suspects_.begin(); lanes != 0; lanes &= lanes - 1) {
    context_.control.pass();
    const int lane = std::countr_zero(lanes);
    series_.load(strip, lane);
    if ((gaussians >> lane & 1) != 0) {
      context_.clock.count(Stage::gaussian_checks);
      check_gaussians(context_, series_);
    }
    if ((triplets >> lane & 1) != 0) check_triplets(context_, series_);
    const auto end =
        std::find_if(first, suspects_.end(), [&](const FoldSuspect& s) { return s.lane != lane; });
    if (first != end) check_pulses(context_, series_, {first, end}, fold_scratch_);
    first = end;
  }
}

}  // namespace starsieve::cpu
