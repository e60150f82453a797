#include "validator/matching.h"

#include <algorithm>
#include <deque>
#include <numeric>

namespace starsieve {
namespace {

// A greedy start, then push-relabel until no augmenting path is left. A dense cluster has too many
// edges to list, so they stay implicit: a signal's level in its index is minus its distance from a
// single signal of `b`, and the index finds a neighbour by level. A phase therefore costs a few
// searches a signal, however many matches each has.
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
    for (auto starts = measure_distances(); !starts.empty(); starts = measure_distances()) {
      push_and_relabel(starts);
    }
  }

 private:
  static constexpr SignalIndex::Level kUsed = -SignalIndex::kTopLevel;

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

  // Breadth first along alternating paths, from the single signals of `b`. Returns the single
  // signals of `a` that were reached.
  std::vector<std::uint32_t> measure_distances() {
    const auto singles =
        static_cast<std::size_t>(std::count(a_.mates.begin(), a_.mates.end(), kNoMate));
    std::vector<std::uint32_t> queue;
    a_.index.set_all_levels(SignalIndex::kTopLevel);
    b_.index.set_all_levels(kUsed);
    for (const std::uint32_t other : b_.index.order()) {
      if (b_.mates[other] != kNoMate) continue;
      b_.index.set_level(other, 0);
      queue.push_back(other);
    }
    std::vector<std::uint32_t> starts;
    std::vector<std::uint32_t> reached;
    for (std::size_t next = 0; next < queue.size() && starts.size() < singles; ++next) {
      const SignalIndex::Level level = b_.index.level_of(queue[next]);
      reached.clear();
      a_.index.take_matches(b_.points[queue[next]], level, reached);
      for (const std::uint32_t signal : reached) {
        if (a_.mates[signal] == kNoMate) {
          starts.push_back(signal);
        } else {
          b_.index.set_level(a_.mates[signal], level - 1);
          queue.push_back(a_.mates[signal]);
        }
      }
    }
    return starts;
  }

  // The signal takes a match that is as near to a single as any, or else learns that it is farther
  // than it thought. Returns who is single now: itself, the one it displaced, or nobody.
  std::uint32_t push(std::uint32_t signal) {
    const SignalIndex::Level level = a_.index.level_of(signal);
    const auto other = take(signal, level, level - 1);
    if (!other) {
      a_.index.set_level(signal, level - 1);
      return signal;
    }
    const std::uint32_t displaced = b_.mates[*other];
    if (displaced != kNoMate) a_.mates[displaced] = kNoMate;
    pair(signal, *other);
    return displaced;
  }

  // Until the distances have grown stale. They are exact for the first signal, which so gets
  // through: every phase gains a pair.
  void push_and_relabel(const std::vector<std::uint32_t>& starts) {
    for (std::uint32_t signal = starts[0]; signal != kNoMate;) signal = push(signal);
    std::deque<std::uint32_t> singles(starts.begin() + 1, starts.end());
    for (std::size_t pushes = 0; !singles.empty() && pushes < a_.mates.size(); ++pushes) {
      if (const std::uint32_t single = push(singles.front()); single != kNoMate) {
        singles.push_back(single);
      }
      singles.pop_front();
    }
  }

  MatchSide& a_;
  MatchSide& b_;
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
