#include "validator/signal_index.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <tuple>
#include <utility>

namespace starsieve {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

}  // namespace

SignalIndex::SignalIndex(std::span<const Point> points, Kind kind, Rules rules)
    : points_(points),
      criteria_(criteria_of(kind)),
      rules_(rules),
      leaves_(std::bit_ceil((points.size() + kLeafSize - 1) / kLeafSize)),
      order_(points.size()),
      leaf_of_(points.size()),
      levels_(points.size(), kTopLevel),
      boxes_(2 * leaves_),
      top_levels_(2 * leaves_, kTopLevel) {
  std::iota(order_.begin(), order_.end(), 0);
  build(1);
}

SignalIndex::Range SignalIndex::range_of(std::size_t node) const {
  const int depth = static_cast<int>(std::bit_width(node)) - 1;
  const std::size_t place = node - (std::size_t{1} << depth);
  return {place * order_.size() >> depth, (place + 1) * order_.size() >> depth};
}

void SignalIndex::build(std::size_t node) {
  const auto [begin, end] = range_of(node);
  Box& box = boxes_[node];
  box.low.fill(kInfinity);
  box.high.fill(-kInfinity);
  for (std::size_t place = begin; place < end; ++place) {
    const Point& point = points_[order_[place]];
    for (std::size_t i = 0; i < criteria_.size(); ++i) {
      const bool finite = std::isfinite(point[i]);  // the others can match anything
      box.low[i] = std::min(box.low[i], finite ? point[i] : -kInfinity);
      box.high[i] = std::max(box.high[i], finite ? point[i] : kInfinity);
    }
    if (is_leaf(node)) leaf_of_[order_[place]] = static_cast<std::uint32_t>(node);
  }
  if (is_leaf(node)) return;

  std::size_t widest = 0;
  double width = 0;
  for (std::size_t i = 0; i < criteria_.size(); ++i) {
    const double span = std::isfinite(box.low[i]) ? criteria_[i].share(box.low[i], box.high[i]) : 0;
    if (span > width) std::tie(widest, width) = std::pair(i, span);
  }
  if (width > 0) {
    std::nth_element(
        order_.data() + begin, order_.data() + range_of(2 * node).end, order_.data() + end,
        [&](std::uint32_t a, std::uint32_t b) { return points_[a][widest] < points_[b][widest]; });
  }
  build(2 * node);
  build(2 * node + 1);
}

void SignalIndex::set_all_levels(Level level) {
  std::fill(levels_.begin(), levels_.end(), level);
  std::fill(top_levels_.begin(), top_levels_.end(), level);
}

void SignalIndex::set_level(std::uint32_t signal, Level level) {
  levels_[signal] = level;
  std::size_t node = leaf_of_[signal];
  const auto [begin, end] = range_of(node);
  for (std::size_t place = begin; place < end; ++place) {
    level = std::max(level, levels_[order_[place]]);
  }
  for (; node > 0 && top_levels_[node] != level; node /= 2) {
    top_levels_[node] = level;
    if (node > 1) level = std::max(level, top_levels_[node ^ 1]);
  }
}

Point SignalIndex::nearest_in(std::size_t node, const Point& query) const {
  Point nearest{};
  for (std::size_t i = 0; i < criteria_.size(); ++i) {
    nearest[i] = std::min(std::max(query[i], boxes_[node].low[i]), boxes_[node].high[i]);
  }
  return nearest;
}

std::optional<std::uint32_t> SignalIndex::first_match(const Point& query, Level least) const {
  for (std::size_t node = 1; node > 0;) {
    if (top_levels_[node] >= least &&
        likeness(criteria_, rules_, query, nearest_in(node, query)).match) {
      if (!is_leaf(node)) {
        node *= 2;
        continue;
      }
      const auto [begin, end] = range_of(node);
      for (std::size_t place = begin; place < end; ++place) {
        const std::uint32_t signal = order_[place];
        if (levels_[signal] >= least && likeness(criteria_, rules_, query, points_[signal]).match) {
          return signal;
        }
      }
    }
    node >>= std::countr_one(node);  // up while this is a right child,
    node += node > 0 ? 1 : 0;        // and then over to the right
  }
  return std::nullopt;
}

template <typename Cost, typename Done>
void SignalIndex::descend(std::size_t node, const Point& query, const Cost& cost, const Done& done,
                          double& least_cost, std::optional<std::uint32_t>& found) const {
  if (is_leaf(node)) {
    const auto [begin, end] = range_of(node);
    for (std::size_t place = begin; place < end; ++place) {
      const double this_cost = cost(points_[order_[place]]);
      if (this_cost >= least_cost) continue;
      least_cost = this_cost;
      found = order_[place];
    }
    return;
  }
  std::array children = {std::pair(cost(nearest_in(2 * node, query)), 2 * node),
                         std::pair(cost(nearest_in(2 * node + 1, query)), 2 * node + 1)};
  if (children[1] < children[0]) std::swap(children[0], children[1]);
  for (const auto& [bound, child] : children) {
    if (bound < least_cost && !done(child)) descend(child, query, cost, done, least_cost, found);
  }
}

double SignalIndex::closest_match(const Point& query, double bound, double enough) const {
  const auto cost = [&](const Point& point) {
    const Likeness found = likeness(criteria_, rules_, query, point);
    return found.match ? found.worst : kInfinity;
  };
  std::optional<std::uint32_t> found;
  descend(
      1, query, cost, [&](std::size_t) { return bound <= enough; }, bound, found);
  return bound;
}

std::optional<std::uint32_t> SignalIndex::most_alike(const Point& query, std::size_t effort) const {
  const auto cost = [&](const Point& point) {
    double sum = 0;
    for (std::size_t i = 0; i < criteria_.size(); ++i) {
      sum += std::sqrt(std::min(criteria_[i].share(query[i], point[i]), 1e30));
    }
    return sum;
  };
  const auto spent = [&](std::size_t node) {
    if (effort == 0) return true;
    if (is_leaf(node)) --effort;
    return false;
  };
  double least_cost = kInfinity;
  std::optional<std::uint32_t> found;
  descend(1, query, cost, spent, least_cost, found);
  return found;
}

}  // namespace starsieve
