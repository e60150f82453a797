// A signal waits in several queues, each strongest first, and costs its best place in any: among
// the leaders, in its group, in its kind, and among those that mark a spot on a plot of their own.
// So one loud source crowds out neither a faint one nor the outline of the plots.
#include "sources/selection.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <unordered_set>

#include "sources/strength.h"

namespace starsieve::sources {
namespace {

constexpr double kKindPlace = 4;  // what one place in a kind's queue costs
constexpr double kBestCost = 8;   // after a result's first groups
constexpr double kSpotsAcross = 256;

class Extent {
 public:
  Extent(std::span<const Hit> hits, double Hit::*field) : field_(field) {
    for (const Hit& hit : hits) {
      low_ = std::min(low_, hit.*field);
      high_ = std::max(high_, hit.*field);
    }
  }

  int spot(const Hit& hit) const {
    return high_ > low_ ? (hit.*field_ - low_) / (high_ - low_) * (kSpotsAcross - 1) : 0;
  }

 private:
  double Hit::*field_;
  double low_ = std::numeric_limits<double>::max();
  double high_ = std::numeric_limits<double>::lowest();
};

std::vector<double> costs_of(const GroupedResult& grouped) {
  const auto& [groups, group_of, by_strength] = grouped.grouping;
  const Extent freqs(grouped.hits, &Hit::freq);
  const Extent times(grouped.hits, &Hit::time);
  const Extent rates(grouped.hits, &Hit::rate);
  std::unordered_set<int> time_spots, rate_spots;
  PerKind<double> of_kind{};
  double on_plots = 0;
  std::vector<double> in_group(groups.size());
  const auto drifting = std::count_if(groups.begin(), groups.end(),
                                      [](const Group& group) { return !group.interference(); });

  std::vector<double> costs(by_strength.size(), std::numeric_limits<double>::max());
  for (const std::uint32_t index : by_strength) {
    const Hit& hit = grouped.hits[index];
    const std::uint32_t rank = group_of[index];
    const Group& group = groups[rank];
    const double group_place = 1 + rank - (group.interference() ? drifting : 0);
    double cost = std::min(group_place * ++in_group[rank], kKindPlace * ++of_kind[hit.kind]);
    const int column = freqs.spot(hit) * kSpotsAcross;
    const bool new_time = time_spots.insert(column + times.spot(hit) / 4).second;
    const bool new_rate = rate_spots.insert(column + rates.spot(hit) / 4).second;
    if (new_time || new_rate) cost = std::min(cost, ++on_plots);
    costs[index] = std::min(costs[index], cost);
    costs[group.leader] = std::min(costs[group.leader], cost);
  }
  // Among many results, the strong sources are the ones to keep.
  for (const Group& group : groups) costs[group.leader] /= 2 + std::pow(group.strength, 2);
  return costs;
}

}  // namespace

void Selection::add(const GroupedResult& grouped, std::size_t result) {
  const auto& [groups, group_of, by_strength] = grouped.grouping;
  const std::vector<double> costs = costs_of(grouped);
  std::vector<std::shared_ptr<const Source>> sources(groups.size());
  std::vector<std::uint32_t> chosen = by_strength;
  std::stable_sort(chosen.begin(), chosen.end(),
                   [&](auto a, auto b) { return costs[a] < costs[b]; });
  chosen.resize(std::min(chosen.size(), most_rows_));

  for (const std::uint32_t index : chosen) {
    const std::uint32_t rank = group_of[index];
    const Signal& signal = grouped.signals[index];
    const bool leads = index == groups[rank].leader;
    if (leads) sources[rank] = std::make_shared<Source>(Source{result, groups[rank], signal});
    rows_.push_back(
        {result, sources[rank], signal, grouped.hits[index].strength, leads, costs[index]});
  }
  for (const Signal& best : grouped.bests) {
    if (grouped.result.counts[best.kind] > 0) continue;  // the reported ones say more
    const double strength = strength_of(best, grouped.result.observation);
    rows_.push_back({result, nullptr, best, strength, false, kBestCost});
  }
  if (rows_.size() > 2 * most_rows_) prune();
}

void Selection::prune() {
  std::stable_sort(rows_.begin(), rows_.end(),
                   [](const Row& a, const Row& b) { return a.cost < b.cost; });
  rows_.resize(std::min(rows_.size(), most_rows_));
}

std::vector<Row> Selection::take() {
  prune();
  std::stable_sort(rows_.begin(), rows_.end(), [](const Row& a, const Row& b) {
    if (a.leads != b.leads) return a.leads;
    return a.leads ? ranks_above(a.source->group, b.source->group) : a.strength > b.strength;
  });
  return std::move(rows_);
}

}  // namespace starsieve::sources
