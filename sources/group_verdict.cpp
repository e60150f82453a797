#include "sources/group_verdict.h"

#include <algorithm>
#include <cmath>

#include "sources/strength.h"
#include "sources/survey/detection.h"

namespace starsieve::sources {
namespace {

using survey::kCoarseDrift;

constexpr double kZeroDrift = 0.01;    // Hz/s; results that agree may differ by as much
constexpr double kWanderDrift = 0.03;  // Hz/s, that a fit may find in an unsteady oscillator
constexpr double kAsStrong = 2.0 / 3;  // of the leader's strength

// The rates at which a group is about as strong as its leader.
struct StrongRates {
  explicit StrongRates(Track::Members members) : lowest(members.front()->rate), highest(lowest) {
    const Hit& leader = *members.front();
    for (const Hit* member : members) {
      if (member->kind != leader.kind || member->strength < kAsStrong * leader.strength) continue;
      lowest = std::min(lowest, member->rate);
      highest = std::max(highest, member->rate);
    }
  }

  // It need not be reported at zero itself: there a tone at the band's centre falls into bin 0,
  // which is not searched.
  bool hold_zero() const { return lowest <= kZeroDrift && highest >= -kZeroDrift; }

  double lowest;
  double highest;
};

bool stands_still(const Track& track, const StrongRates& rates) {
  if (!track.fitted()) return rates.hold_zero();
  const double allowed = rates.hold_zero() ? kWanderDrift : kZeroDrift;
  return std::abs(track.rate()) <= std::max(allowed, track.rate_error());
}

// Whether two of its spikes are so far apart in time, and so near in frequency, that it cannot
// drift.
bool is_pinned(Track::Members members) {
  const Hit* earliest = nullptr;
  for (const Hit* member : members) {
    if (member->kind != Kind::spike || member->bin > 2 * members.front()->bin) continue;
    if (earliest == nullptr || member->time < earliest->time) earliest = member;
  }
  return earliest != nullptr && std::ranges::any_of(members, [&](const Hit* later) {
           const double moved =
               std::abs(later->freq - earliest->freq) + (later->bin + earliest->bin) / 2;
           return later->kind == Kind::spike &&
                  moved < kCoarseDrift * (later->time - earliest->time);
         });
}

// Rates are searched from zero outwards, so a drifting tone is strongest near zero until the search
// has gone past the rates that its bins cannot tell from zero.
bool is_shown_still(Track::Members members, const Track& track, const StrongRates& rates,
                    double stopped_at) {
  const Hit& leader = *members.front();
  const double blur = 2 * leader.bin * leader.bin;
  return stopped_at > std::max(-rates.lowest, rates.highest) + blur ||
         (track.fitted() && track.rate_error() <= kCoarseDrift) || is_pinned(members);
}

void decide(Group& group, Verdict verdict, const char* reason) {
  group.verdict = verdict;
  group.reason = reason;
}

}  // namespace

void give_verdict(Group& group, Track::Members members, const Track& track,
                  std::optional<double> stopped_at) {
  const StrongRates rates(members);
  const bool clear = group.strength >= kClearOfNoise;
  if (stands_still(track, rates)) {
    group.drift = 0;
    group.drift_measured = !stopped_at || is_shown_still(members, track, rates, *stopped_at);
    if (group.drift_measured) return decide(group, Verdict::interference, "does not drift");
    return decide(group, Verdict::undecided, "the result overflowed before a drift could show");
  }

  group.drift_measured = track.fitted() || track.rate() != 0 || track.rate_error() <= kCoarseDrift;
  if (stopped_at && !clear) {
    group.drift_measured = track.fitted();
    decide(group, Verdict::undecided,
           "faint, but it may be louder at a rate that the overflow left unsearched");
  } else if (!clear) {
    decide(group, Verdict::faint, "could be noise");
  } else if (!group.drift_measured) {
    decide(group, Verdict::undecided, "too short to show a drift");
  } else {
    decide(group, Verdict::candidate, "drifts");
  }
}

void give_verdict(Group& group, const ToneGroup& tones) {
  group.drift_measured = tones.drift_measured;
  if (!tones.drift_measured) group.drift = 0;
  if (!tones.interference && group.strength < kClearOfNoise) {
    return decide(group, Verdict::faint, "drifts, and is close to the threshold");
  }
  decide(group, tones.interference ? Verdict::interference : Verdict::candidate,
         tones.reason.c_str());
}

}  // namespace starsieve::sources
