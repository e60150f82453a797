#include "validator/matching.h"

#include <algorithm>
#include <numeric>

namespace starsieve {
namespace {

// Hopcroft and Karp's algorithm. A dense cluster has too many edges to list, so they stay implicit:
// the index of `b` finds a neighbour by its level, and each visit takes one out of later searches.
// A phase therefore costs two searches a signal, however many matches each has.
class Matcher {
 public:
  Matcher(MatchSide& a, MatchSide& b) : a_(a), b_(b) {}

  // Pairs that are all but equal, found by walking both sides in sorted order. This is nearly all
  // the work for two sound results, and it leaves over the very signal that one of them lacks.
  void pair_twins(Kind kind) {
    constexpr double kTwin = 0.1;
    const std::vector<std::uint32_t> ours = sorted(a_.points);
    const std::vector<std::uint32_t> theirs = sorted(b_.points);
    for (std::size_t i = 0, j = 0; i < ours.size() && j < theirs.size();) {
      const Point& x = a_.points[ours[i]];
      const Point& y = b_.points[theirs[j]];
      if (likeness(criteria_of(kind), Rules::strict, x, y).worst <= kTwin) {
        pair(ours[i++], theirs[j++]);
      } else {
        ++(x < y ? i : j);
      }
    }
  }

  // Sweeping both trees in order is exact in one dimension, and leaves little to do in more.
  void pair_greedily() {
    for (std::uint32_t signal = 0; signal < b_.mates.size(); ++signal) {
      if (b_.mates[signal] != kNoMate) b_.index.set_level(signal, kUsed);
    }
    for (const std::uint32_t signal : a_.index.order()) {
      if (a_.mates[signal] != kNoMate) continue;
      if (const auto other = take(signal, SignalIndex::kTopLevel, kUsed)) pair(signal, *other);
    }
  }

  void augment_to_maximum() {
    for (;;) {
      std::vector<std::uint32_t> single;
      for (const std::uint32_t signal : a_.index.order()) {
        if (a_.mates[signal] == kNoMate) single.push_back(signal);
      }
      if (!assign_levels(single)) return;
      for (const std::uint32_t signal : single) augment_from(signal);
    }
  }

 private:
  static constexpr SignalIndex::Level kUsed = -1;

  static std::vector<std::uint32_t> sorted(std::span<const Point> points) {
    std::vector<std::uint32_t> order(points.size());
    std::iota(order.begin(), order.end(), 0);
    std::sort(order.begin(), order.end(),
              [&](std::uint32_t x, std::uint32_t y) { return points[x] < points[y]; });
    return order;
  }

  void pair(std::uint32_t signal, std::uint32_t other) {
    a_.mates[signal] = other;
    b_.mates[other] = signal;
  }

  std::optional<std::uint32_t> take(std::uint32_t signal, SignalIndex::Level least,
                                    SignalIndex::Level new_level) {
    const auto other = b_.index.first_match(a_.points[signal], least);
    if (other) b_.index.set_level(*other, new_level);
    return other;
  }

  // Breadth first along alternating paths. Returns whether any ends at a single signal of `b`.
  bool assign_levels(std::vector<std::uint32_t> frontier) {
    if (std::find(b_.mates.begin(), b_.mates.end(), kNoMate) == b_.mates.end()) return false;
    b_.index.set_all_levels(SignalIndex::kTopLevel);
    bool can_augment = false;
    std::vector<std::uint32_t> next;
    for (SignalIndex::Level level = 0; !frontier.empty(); ++level) {
      for (const std::uint32_t signal : frontier) {
        while (const auto other = take(signal, SignalIndex::kTopLevel, level)) {
          if (b_.mates[*other] == kNoMate) {
            can_augment = true;
          } else {
            next.push_back(b_.mates[*other]);
          }
        }
      }
      frontier.swap(next);
      next.clear();
    }
    return can_augment;
  }

  // Depth first, a level at a time. No neighbour of a signal at depth d has a level above d.
  void augment_from(std::uint32_t start) {
    path_.assign(1, start);
    while (!path_.empty()) {
      const auto depth = static_cast<SignalIndex::Level>(path_.size() - 1);
      const auto other = take(path_.back(), depth, kUsed);
      if (!other) {
        path_.pop_back();
      } else if (b_.mates[*other] != kNoMate) {
        path_.push_back(b_.mates[*other]);
      } else {
        for (std::uint32_t mate = *other; !path_.empty(); path_.pop_back()) {
          const std::uint32_t former = a_.mates[path_.back()];
          pair(path_.back(), mate);
          mate = former;
        }
      }
    }
  }

  MatchSide& a_;
  MatchSide& b_;
  std::vector<std::uint32_t> path_;  // signals of `a`
};

}  // namespace

void match_one_to_one(MatchSide& a, MatchSide& b, Kind kind) {
  Matcher matcher(a, b);
  matcher.pair_twins(kind);
  matcher.pair_greedily();
  matcher.augment_to_maximum();
}

void match_freely(MatchSide& side, const MatchSide& other) {
  for (const std::uint32_t signal : side.index.order()) {
    side.mates[signal] = other.index.first_match(side.points[signal], 0).value_or(kNoMate);
  }
}

}  // namespace starsieve
