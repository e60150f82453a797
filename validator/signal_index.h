// A k-d tree over one group of signals. Interference puts a million of them at one frequency, so
// sorting by any single field would not do.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "validator/rules.h"

namespace starsieve {

// Signals are named by their number in the span that it was built from.
class SignalIndex {
 public:
  // Each signal carries a level, by which a search can pass over it.
  using Level = std::int32_t;
  static constexpr Level kTopLevel = std::numeric_limits<Level>::max();

  SignalIndex(std::span<const Point> points, Kind kind, Rules rules);

  // The signals in the tree's order, in which neighbours are near one another.
  std::span<const std::uint32_t> order() const { return order_; }

  Level level_of(std::uint32_t signal) const { return levels_[place_of_[signal]]; }
  void set_all_levels(Level level);
  void set_level(std::uint32_t signal, Level level);

  // The first match, in the tree's order, whose level is at least `least`.
  std::optional<std::uint32_t> first_match(const Point& query, Level least) const;

  // Appends every match at the top level to `taken`, and moves it to `level`.
  void take_matches(const Point& query, Level level, std::vector<std::uint32_t>& taken);

  // Likeness::worst of the closest match, if under `bound`. Stops at any that is within `enough`.
  double closest_match(const Point& query, double bound, double enough) const;

  // The signal most like `query`, match or not; one far-off field counts less than several. Looks
  // at no more than `effort` leaves, the likeliest first.
  std::optional<std::uint32_t> most_alike(const Point& query, std::size_t effort) const;

 private:
  static constexpr std::size_t kLeafSize = 16;

  // Node 1 is the root, node n has the children 2n and 2n + 1, and all leaves are equally deep.
  struct Box {
    Point low;
    Point high;
  };
  struct Range {
    std::size_t begin;
    std::size_t end;
  };

  bool is_leaf(std::size_t node) const { return node >= leaves_; }
  Range range_of(std::size_t node) const;
  std::size_t leaf_at(std::size_t place) const;
  void build(std::size_t node, std::span<const Point> points);
  // Calls `visit` with the place of each match of at least that level, until it returns false.
  template <typename Visit>
  void visit_matches(const Point& query, Level least, Visit visit) const;
  // Of the point in the node's box that is nearest to `query`.
  Point nearest_in(std::size_t node, const Point& query) const;
  template <typename Cost, typename Done>
  void descend(std::size_t node, const Point& query, const Cost& cost, const Done& done,
               double& least_cost, std::optional<std::uint32_t>& found) const;

  std::span<const Criterion> criteria_;
  Rules rules_;
  std::size_t leaves_;
  std::vector<std::uint32_t> order_;     // by place
  std::vector<Point> points_;            // by place
  std::vector<Level> levels_;            // by place
  std::vector<std::uint32_t> place_of_;  // by signal
  std::vector<Box> boxes_;               // by node
  std::vector<Level> top_levels_;        // by node: the highest below it
};

}  // namespace starsieve
