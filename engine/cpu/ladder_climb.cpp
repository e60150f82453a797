#include "engine/cpu/ladder_climb.h"

#include <algorithm>
#include <limits>

namespace starsieve::cpu {
namespace {

constexpr float kUnbounded = std::numeric_limits<float>::infinity();

}  // namespace

void LadderClimb::climb_to(std::int64_t rung, const ClimbingGear& gear) {
  const Context& context = gear.context;
  const int length = ladder_.run().length;
  const LengthPlan& shape = context.tables.plan.of_length(length);
  const bool usable =
      gear.rungs.compute(ladder_, t_, rung, last_rung_, shape.autocorrs ? 1 : 2, gear.spectrum);

  const auto height = static_cast<double>(rung);
  const std::span<const std::uint32_t> steps = ladder_.between(height - 1, height + 1);
  if (shape.spikes && rung % 2 == 0 && !steps.empty()) {
    std::vector<float> ceilings(steps.size(), kUnbounded);
    if (usable) {
      ceilings = gear.spikes.ceilings(gear.spectrum, t_, ladder_.quadratic_of(rung), steps);
    } else {
      context.clock.count(Stage::safe_path);
    }
    for (std::size_t i = 0; i < steps.size(); ++i) {
      if (ceilings[i] >= context.nominations.bar(Kind::spike))
        spike_ceilings_[steps[i]] = ceilings[i];
    }
  }
  if (shape.autocorrs) {
    lags_.resize(kRateTaps);
    RungLags& lags = lags_[rung & (kRateTaps - 1)];
    lags.usable = false;
    lags.planes =
        with_room(planes_, kRateTaps * 2 * length) + (rung & (kRateTaps - 1)) * 2 * length;
    if (usable) gear.autocorrs.transform(gear.spectrum, ladder_, rung, t_, lags);
  }
  next_rung_ = rung + 1;
}

std::vector<float> LadderClimb::autocorr_ceilings(std::int64_t rung,
                                                  std::span<const std::uint32_t> steps,
                                                  const ClimbingGear& gear) {
  const std::int64_t lowest = rung - (kRateTaps / 2 - 1);
  while (next_rung_ < lowest + kRateTaps) climb_to(std::max(next_rung_, lowest), gear);
  std::array<const RungLags*, kRateTaps> rungs{};
  for (int j = 0; j < kRateTaps; ++j) rungs[j] = &lags_[(lowest + j) & (kRateTaps - 1)];
  if (std::all_of(rungs.begin(), rungs.end(), [](const RungLags* lags) { return lags->usable; })) {
    return gear.autocorrs.ceilings(rungs, ladder_, t_, steps);
  }
  gear.context.clock.count(Stage::safe_path);
  return std::vector(steps.size(), kUnbounded);
}

// Interference that is reported at one rate mostly is at the next, and a recheck would only come
// before the judge's work. So after each that finds it, twice as many steps go to the judge unseen.
void LadderClimb::take_safe_path(std::uint32_t step, bool spikes, bool autocorrs,
                                 const ClimbingGear& gear) {
  constexpr int kMostUnseen = 31;
  if (unseen_left_ == 0) {
    const bool may_report = gear.floats.recheck(step, t_, spikes, autocorrs);
    unseen_left_ = unseen_run_ = may_report ? std::min(2 * unseen_run_ + 1, kMostUnseen) : 0;
    return;
  }
  --unseen_left_;
  gear.context.load.add(kSecondsASpectrumSample * ladder_.run().length);
  const auto row = static_cast<std::uint32_t>(t_);
  if (spikes) gear.context.nominations.add({.id = {step, row, Kind::spike}});
  if (autocorrs) gear.context.nominations.add({.id = {step, row, Kind::autocorr}});
}

void LadderClimb::screen(std::span<const std::uint32_t> steps, const ClimbingGear& gear) {
  const Context& context = gear.context;
  const int length = ladder_.run().length;
  if (context.tables.rows(length).mean[t_] == 0) return;
  const bool seeks_autocorrs = context.tables.plan.of_length(length).autocorrs;
  if (steps.empty()) return;
  last_rung_ = static_cast<std::int64_t>(ladder_.height_of(steps.back())) +
               (seeks_autocorrs ? kRateTaps / 2 : 1);

  while (!steps.empty()) {
    const auto rung = static_cast<std::int64_t>(ladder_.height_of(steps.front()));
    const std::span<const std::uint32_t> below_next(
        steps.begin(), std::find_if(steps.begin(), steps.end(), [&](std::uint32_t step) {
          return ladder_.height_of(step) >= static_cast<double>(rung + 1);
        }));
    steps = steps.subspan(below_next.size());

    std::vector<float> ceilings(below_next.size(), -kUnbounded);
    if (seeks_autocorrs) {
      ceilings = autocorr_ceilings(rung, below_next, gear);
    } else if (const std::int64_t even = rung + rung % 2; even >= next_rung_) {
      climb_to(even, gear);
    }
    for (std::size_t i = 0; i < below_next.size(); ++i) {
      const auto spike = spike_ceilings_.extract(below_next[i]);
      const bool spikes = spike && spike.mapped() >= context.nominations.bar(Kind::spike);
      const bool autocorrs = ceilings[i] >= context.nominations.bar(Kind::autocorr);
      const bool unbounded = (spike && spike.mapped() == kUnbounded) || ceilings[i] == kUnbounded;
      if (unbounded) {
        take_safe_path(below_next[i], spikes, autocorrs, gear);
      } else if (spikes || autocorrs) {
        gear.floats.recheck(below_next[i], t_, spikes, autocorrs);
      }
    }
  }
}

}  // namespace starsieve::cpu
