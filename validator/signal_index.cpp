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
    : criteria_(criteria_of(kind)),
      rules_(rules),
      leaves_(std::bit_ceil((points.size() + kLeafSize - 1) / kLeafSize)),
      order_(points.size()),
      levels_(points.size(), kTopLevel),
      place_of_(points.size()),
      boxes_(2 * leaves_),
      top_levels_(2 * leaves_, kTopLevel) {
  std::iota(order_.begin(), order_.end(), 0);
  build(1, points);
  points_.reserve(points.size());
  for (const std::uint32_t signal : order_) {
    place_of_[signal] = static_cast<std::uint32_t>(points_.size());
    points_.push_back(points[signal]);
  }
}

std::size_t SignalIndex::leaf_at(std::size_t place) const {
  return leaves_ + ((place + 1) * leaves_ - 1) / order_.size();
}

SignalIndex::Range SignalIndex::range_of(std::size_t node) const {
  const int depth = static_cast<int>(std::bit_width(node)) - 1;
  const std::size_t place = node - (std::size_t{1} << depth);
  return {place * order_.size() >> depth, (place + 1) * order_.size() >> depth};
}

void SignalIndex::build(std::size_t node, std::span<const Point> points) {
  const auto [begin, end] = range_of(node);
  Box& box = boxes_[node];
  box.low.fill(kInfinity);
  box.high.fill(-kInfinity);
  for (std::size_t place = begin; place < end; ++place) {
    const Point& point = points[order_[place]];
    for (std::size_t i = 0; i < criteria_.size(); ++i) {
      const bool finite = std::isfinite(point[i]);  // the others can match anything
      box.low[i] = std::min(box.low[i], finite ? point[i] : -kInfinity);
      box.high[i] = std::max(box.high[i], finite ? point[i] : kInfinity);
    }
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
        [&](std::uint32_t a, std::uint32_t b) { return points[a][widest] < points[b][widest]; });
  }
  build(2 * node, points);
  build(2 * node + 1, points);
}

void SignalIndex::set_all_levels(Level level) {
  std::fill(levels_.begin(), levels_.end(), level);
  std::fill(top_levels_.begin(), top_levels_.end(), level);
}

void SignalIndex::set_level(std::uint32_t signal, Level level) {
  levels_[place_of_[signal]] = level;
  std::size_t node = leaf_at(place_of_[signal]);
  const auto [begin, end] = range_of(node);
  level = *std::max_element(levels_.data() + begin, levels_.data() + end);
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

template <typename Visit>
void SignalIndex::visit_matches(const Point& query, Level least, Visit visit) const {
  // In a cluster most criteria are met by every signal, and need no second look.
  std::array<std::uint8_t, kMostCriteria> open{};
  std::size_t open_count = 0;
  for (std::size_t i = 0; i < criteria_.size(); ++i) {
    const bool all_meet = std::isfinite(boxes_[1].low[i]) &&
                          !criteria_[i].fails(query[i], boxes_[1].low[i]) &&
                          !criteria_[i].fails(query[i], boxes_[1].high[i]);
    if (criteria_[i].binds(rules_) && !all_meet) open[open_count++] = static_cast<std::uint8_t>(i);
  }
  const auto reaches = [&](const Point& low, const Point& high) {
    bool fails = false;
    for (const std::size_t i : std::span(open).first(open_count)) {
      fails |= criteria_[i].fails(query[i], std::max(std::min(high[i], query[i]), low[i]));
    }
    return !fails;
  };
  const auto matches = [&](const Point& point) {
    bool fails = false;
    for (const std::size_t i : std::span(open).first(open_count)) {
      fails |= criteria_[i].fails(query[i], point[i]);
    }
    return !fails;
  };

  for (std::size_t node = 1; node > 0;) {
    if (top_levels_[node] >= least && reaches(boxes_[node].low, boxes_[node].high)) {
      if (!is_leaf(node)) {
        node *= 2;
        continue;
      }
      const auto [begin, end] = range_of(node);
      for (std::size_t place = begin; place < end; ++place) {
        if (levels_[place] >= least && matches(points_[place]) && !visit(place)) return;
      }
    }
    node >>= std::countr_one(node);  // up while this is a right child,
    node += node > 0 ? 1 : 0;        // and then over to the right
  }
}

std::optional<std::uint32_t> SignalIndex::first_match(const Point& query, Level least) const {
  std::optional<std::uint32_t> found;
  visit_matches(query, least, [&](std::size_t place) {
    found = order_[place];
    return false;
  });
  return found;
}

void SignalIndex::take_matches(const Point& query, Level level, std::vector<std::uint32_t>& taken) {
  visit_matches(query, kTopLevel, [&](std::size_t place) {
    taken.push_back(order_[place]);
    set_level(order_[place], level);
    return true;
  });
}

template <typename Cost, typename Done>
void SignalIndex::descend(std::size_t node, const Point& query, const Cost& cost, const Done& done,
                          double& least_cost, std::optional<std::uint32_t>& found) const {
  if (is_leaf(node)) {
    const auto [begin, end] = range_of(node);
    for (std::size_t place = begin; place < end; ++place) {
      const double this_cost = cost(points_[place]);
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
