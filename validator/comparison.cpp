#include "validator/comparison.h"

#include <algorithm>

#include "validator/matching.h"

namespace starsieve {
namespace {

using GroupMatch = std::array<MatchSide, 2>;

GroupMatch match_group(const SignalGroup& a, const SignalGroup& b, Rules rules) {
  GroupMatch sides = {MatchSide(a.points, a.kind, rules), MatchSide(b.points, b.kind, rules)};
  if (rules == Rules::strict) {
    match_one_to_one(sides[0], sides[1], a.kind);
  } else {
    match_freely(sides[0], sides[1]);
    match_freely(sides[1], sides[0]);
  }
  return sides;
}

Similarity verdict_of(const LoadedResult& a, const LoadedResult& b,
                      const std::array<std::size_t, 2>& matched, Rules rules) {
  if (rules == Rules::strict && (a.found_nothing() || b.found_nothing()))
    return Similarity::different;
  if (matched[0] == a.count && matched[1] == b.count) return Similarity::strongly_similar;
  const bool half = 2 * matched[0] >= a.count && 2 * matched[1] >= b.count;
  return half && matched[0] > 0 ? Similarity::weakly_similar : Similarity::different;
}

// Raises `worst` to the largest difference between a signal and its closest match.
void raise_to_worst(const MatchSide& side, const MatchSide& other, Kind kind, Rules rules,
                    double& worst) {
  for (const std::uint32_t signal : side.index.order()) {
    const Point& point = side.points[signal];
    const double to_mate =
        likeness(criteria_of(kind), rules, point, other.points[side.mates[signal]]).worst;
    if (to_mate > worst) worst = std::max(worst, other.index.closest_match(point, to_mate, worst));
  }
}

std::vector<Unmatched> list_unmatched(const std::vector<GroupMatch>& groups,
                                      const std::array<const LoadedResult*, 2>& results,
                                      std::size_t most_a_side) {
  std::vector<Unmatched> list;
  for (std::uint8_t side = 0; side < 2; ++side) {
    const std::size_t first = list.size();
    for (std::size_t group = 0; group < groups.size(); ++group) {
      const std::vector<std::uint32_t>& mates = groups[group][side].mates;
      for (std::uint32_t signal = 0; signal < mates.size(); ++signal) {
        if (mates[signal] != kNoMate || list.size() - first == most_a_side) continue;
        list.push_back({side, static_cast<std::uint8_t>(group), signal, std::nullopt});
      }
    }
  }
  // Enough for an exhaustive search in any list that a person would read.
  const std::size_t effort = std::max<std::size_t>(4, 4'000'000 / (list.size() + 1));
  for (Unmatched& entry : list) {
    const Point& point = results[entry.side]->groups[entry.group].points[entry.signal];
    entry.nearest = groups[entry.group][1 - entry.side].index.most_alike(point, effort);
  }
  return list;
}

}  // namespace

Comparison compare(const LoadedResult& a, const LoadedResult& b, Rules rules, Detail detail) {
  Comparison comparison;
  std::vector<GroupMatch> groups;
  for (std::size_t group = 0; group < a.groups.size(); ++group) {
    groups.push_back(match_group(a.groups[group], b.groups[group], rules));
    for (std::size_t side = 0; side < 2; ++side) {
      const std::vector<std::uint32_t>& mates = groups.back()[side].mates;
      comparison.matched[side] += mates.size() - std::count(mates.begin(), mates.end(), kNoMate);
    }
  }
  comparison.verdict = verdict_of(a, b, comparison.matched, rules);

  if (comparison.verdict == Similarity::strongly_similar) {
    double worst = 0;
    for (std::size_t group = 0; group < groups.size(); ++group) {
      raise_to_worst(groups[group][0], groups[group][1], a.groups[group].kind, rules, worst);
      raise_to_worst(groups[group][1], groups[group][0], a.groups[group].kind, rules, worst);
    }
    comparison.q = 100 * (1 - worst);
  } else if (detail == Detail::unmatched) {
    constexpr std::size_t kFew = 10;
    const bool all = comparison.verdict == Similarity::weakly_similar;
    comparison.unmatched = list_unmatched(groups, {&a, &b}, all ? a.count + b.count : kFew);
  }
  return comparison;
}

}  // namespace starsieve
