#include "engine/cpu/ladder_climb.h"

#include <algorithm>
#include <limits>

namespace starsieve::cpu {
namespace {

constexpr float kUnbounded = std::numeric_limits<float>::infinity();
// A ceiling is about a fifth above its peak. One that is further above the bar will raise it.
constexpr float kMostInDoubt = 1.25;

}  // namespace

// The highest come first, as they may raise the bar above the others.
void settle_doubts(std::span<ClimbingGear* const> gears, ThreadPool& pool) {
  std::vector<Doubt> doubts;
  for (ClimbingGear* gear : gears) {
    doubts.insert(doubts.end(), gear->doubts.begin(), gear->doubts.end());
    gear->doubts.clear();
  }
  std::ranges::sort(doubts, std::greater(), &Doubt::ceiling);
  pool.for_each(doubts.size(), [&](std::size_t i, std::size_t worker) {
    ClimbingGear& gear = *gears[worker];
    if (doubts[i].ceiling >= gear.context.nominations.bar(Kind::autocorr))
      gear.floats.recheck(doubts[i].step, doubts[i].t, false, true);
  });
}

void LadderClimb::climb_to(std::int64_t rung, ClimbingGear& gear) {
  const Context& context = gear.context;
  const int length = ladder_.run().length;
  const LengthPlan& shape = context.tables.plan.of_length(length);
  const auto height = static_cast<double>(rung);
  const std::span<const std::uint32_t> steps = ladder_.between(height - 1, height + 1);
  const bool serves_spikes = shape.spikes && rung % 2 == 0 && !steps.empty();
  SurveyWants wants;
  if (serves_spikes) wants = gear.spikes.aim_at(length, t_, ladder_.quadratic_of(rung), steps);
  wants.ripple = shape.autocorrs;
  RungSurvey* survey =
      gear.rungs.survey(ladder_, t_, rung, last_rung_, shape.autocorrs ? 1 : 2, wants);
  if (serves_spikes) {
    std::vector<float> ceilings(steps.size(), kUnbounded);
    if (survey != nullptr) {
      ceilings = gear.spikes.ceilings(*survey);
    } else {
      context.clock.count(Stage::safe_path);
    }
    for (std::size_t i = 0; i < steps.size(); ++i) {
      if (ceilings[i] >= context.nominations.bar(Kind::spike))
        spike_ceilings_[steps[i]] = ceilings[i];
    }
  }
  if (shape.autocorrs) {
    RungLags& lags = lags_.add(rung, gear.spare_planes);
    if (survey != nullptr) gear.autocorrs.transform(*survey, ladder_, rung, t_, lags);
  }
  next_rung_ = rung + 1;
}

std::vector<float> LadderClimb::autocorr_ceilings(std::int64_t rung,
                                                  std::span<const std::uint32_t> steps,
                                                  ClimbingGear& gear) {
  const std::int64_t lowest = rung - (kRateTaps / 2 - 1);
  const std::int64_t end =
      static_cast<std::int64_t>(ladder_.height_of(steps.back())) + kRateTaps / 2 + 1;
  while (next_rung_ < end) climb_to(std::max(next_rung_, lowest), gear);
  std::vector<const RungLags*> rungs;
  for (std::int64_t at = lowest; at < end; ++at) rungs.push_back(&lags_.at(at));
  return gear.autocorrs.ceilings(rungs, ladder_, t_, steps);
}

// Interference that is reported at one rate mostly is at the next, and a recheck would only come
// before the judge's work. So after each that finds it, twice as many steps go to the judge unseen.
void LadderClimb::take_safe_path(std::uint32_t step, bool spikes, bool autocorrs,
                                 ClimbingGear& gear) {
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

void LadderClimb::screen(std::span<const std::uint32_t> steps, ClimbingGear& gear) {
  const Context& context = gear.context;
  const int length = ladder_.run().length;
  if (context.tables.rows(length).mean[t_] == 0) return;
  const bool seeks_autocorrs = context.tables.plan.of_length(length).autocorrs;
  if (steps.empty()) return;
  last_rung_ = static_cast<std::int64_t>(ladder_.height_of(steps.back())) +
               (seeks_autocorrs ? kRateTaps / 2 : 1);

  while (!steps.empty()) {
    const auto rung = static_cast<std::int64_t>(ladder_.height_of(steps.front()));
    const auto end = static_cast<double>(rung + (seeks_autocorrs ? gaps_ : 1));
    const std::span<const std::uint32_t> at_hand = steps.first(ladder_.count_below(end, steps));
    steps = steps.subspan(at_hand.size());

    std::vector<float> ceilings(at_hand.size(), -kUnbounded);
    if (seeks_autocorrs) {
      ceilings = autocorr_ceilings(rung, at_hand, gear);
    } else if (const std::int64_t even = rung + rung % 2; even >= next_rung_) {
      climb_to(even, gear);
    }
    gaps_ = std::min(2 * gaps_, kMostGaps);
    for (std::size_t i = 0; i < at_hand.size(); ++i) {
      const auto spike = spike_ceilings_.extract(at_hand[i]);
      const bool spikes = spike && spike.mapped() >= context.nominations.bar(Kind::spike);
      const float autocorr_bar = context.nominations.bar(Kind::autocorr);
      const bool autocorrs = ceilings[i] >= autocorr_bar;
      const bool unbounded = (spike && spike.mapped() == kUnbounded) || ceilings[i] == kUnbounded;
      if (unbounded) {
        gaps_ = 1;  // the bar may be about to rise, and so clear the next gap
        take_safe_path(at_hand[i], spikes, autocorrs, gear);
      } else if (spikes || (autocorrs && ceilings[i] >= kMostInDoubt * autocorr_bar)) {
        gear.floats.recheck(at_hand[i], t_, spikes, autocorrs);
      } else if (autocorrs) {
        gear.doubts.push_back({ceilings[i], at_hand[i], t_});
      }
    }
  }
  if (seeks_autocorrs) lags_.give_back(next_rung_);
}

}  // namespace starsieve::cpu
