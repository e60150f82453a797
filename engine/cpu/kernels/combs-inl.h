// Makes a fold's sums at depth 2, as comb_fold.h describes. Highway includes this once for each
// target.
#if defined(STARSIEVE_COMBS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef STARSIEVE_COMBS_INL_H
#undef STARSIEVE_COMBS_INL_H
#else
#define STARSIEVE_COMBS_INL_H
#endif

#include <array>
#include <utility>

#include "engine/cpu/kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starsieve::cpu::HWY_NAMESPACE {

using Sums = StripTag<std::uint8_t>;
using Sum = hn::Vec<Sums>;

HWY_INLINE Sum joined(Sum a, Sum b) { return hn::SaturatedAdd(a, b); }

// In rows, from where the copy starts at period 0.
constexpr int copy_shift(int period, int copy, int periods) {
  return (2 * copy * period + periods) / (2 * periods);
}

// One more than depth 2 has, if depth 1 has an odd one left over.
constexpr int combed_phases(int phases) { return (phases / 2 + 1) / 2; }

// Gives back each value `kCalls` calls later. It is meant to stay in registers.
template <int kCalls>
class Delay {
 public:
  HWY_INLINE Sum operator()(Sum value) {
#pragma GCC unroll 4
    for (int i = 0; i < kCalls; ++i) std::swap(value, held_[i]);
    return value;
  }

 private:
  std::array<Sum, kCalls> held_;
};

// Adds up the copies' combs for the periods that have the same number of phases, one phase a call.
// `u` has each comb where the last of those periods takes it, and put(period, sum) gets the sums.
// The drawings give each period's copy_shift; periods share what they have in common.
template <int kCopies>
class PeriodAdder;

// 0 0 0
// 0 1 1
template <>
class PeriodAdder<3> {
 public:
  template <typename Put>
  HWY_INLINE void operator()(const std::array<Sum, 3>& u, Put put) {
    const Sum back = joined(u[1], u[2]);
    put(0, joined(u[0], back_(back)));
    put(1, joined(u[0], back));
  }

 private:
  Delay<1> back_;
};

// 0 0 0 0
// 0 0 1 1
// 0 1 1 2
template <>
class PeriodAdder<4> {
 public:
  template <typename Put>
  HWY_INLINE void operator()(const std::array<Sum, 4>& u, Put put) {
    const Sum front = joined(u[0], second_(u[1]));
    const Sum back = joined(u[2], last_(u[3]));
    put(0, joined(front, back_(back)));
    put(1, joined(front, back));
    put(2, joined(joined(u[0], u[1]), joined(u[2], u[3])));
  }

 private:
  Delay<1> second_, last_, back_;
};

// 0 0 0 0 0
// 0 0 1 1 1
// 0 1 1 2 2
// 0 1 2 2 3
template <>
class PeriodAdder<5> {
 public:
  template <typename Put>
  HWY_INLINE void operator()(const std::array<Sum, 5>& u, Put put) {
    const Sum front = joined(u[0], second_(u[1]));
    const Sum wide_front = joined(u[0], u[1]);
    const Sum tail = joined(u[3], last_(u[4]));
    const Sum back = back_(joined(u[2], tail));
    put(0, joined(front, older_back_(back)));
    put(1, joined(front, back));
    put(2, joined(wide_front, joined(third_(u[2]), tail)));
    put(3, joined(wide_front, joined(u[2], joined(u[3], u[4]))));
  }

 private:
  Delay<1> second_, third_, last_, back_, older_back_;
};

// From a comb's first tooth, in bytes.
struct Teeth {
  std::ptrdiff_t h1, h2, h3;
};

// One number of phases, or two with the same h1. The h2 of the second is `kGapOfTwo` more.
template <int kCopyCount, int kNumberCount, int kGapOfTwo>
struct CombSet {
  static constexpr int kCopies = kCopyCount;
  static constexpr int kNumbers = kNumberCount;
  static constexpr int kGap = kGapOfTwo;
  // The second has copy j a further j rows on. It is made this many phases behind the first, so
  // that few combs have to wait for either.
  static constexpr int kLag = kNumbers == 1 ? 0 : (kCopies - 1) / 2;
  static constexpr int kPhaseSize = (kCopies - 1) * kLanes<Sums>;
  using Combs = std::array<std::array<Sum, kCopies>, 2>;  // [number][copy]
};

// Goes along copy `kCopy` and those before it.
template <class Set, int kCopy = Set::kCopies - 1>
class Comber {
 public:
  HWY_INLINE Comber(const std::uint8_t* rows, int phases)
      : before_(rows, phases), row_(rows + (kCopy * phases + kLead) * kStripLanes) {}

  HWY_INLINE void comb(int phase, Teeth teeth, typename Set::Combs& u) {
    if constexpr (kCopy > 0) before_.comb(phase, teeth, u);
    const Sums d;
    const std::uint8_t* row = row_ + phase * kStripLanes;
    const Sum early = hn::Add(hn::Load(d, row + teeth.h1), hn::Load(d, row));
    const Sum late = hn::Add(hn::Load(d, row + teeth.h2), hn::Load(d, row + teeth.h3));
    u[0][kCopy] = first_(hn::Add(early, late_(late)));
    u[1][kCopy] = second_(hn::Add(early, late));
  }

  HWY_INLINE void advance(int phases) {
    if constexpr (kCopy > 0) before_.advance(phases);
    row_ = pinned_pointer(row_ + phases * kStripLanes);
  }

 private:
  static constexpr int kSecondAhead = Set::kNumbers == 1 ? 0 : kCopy - Set::kLag;
  static constexpr int kLead =
      copy_shift(Set::kCopies - 2, kCopy, Set::kCopies - 1) + HWY_MAX(kSecondAhead, 0);

  Comber<Set, kCopy - 1> before_;
  const std::uint8_t* row_;
  Delay<Set::kGap> late_{};
  Delay<HWY_MAX(kSecondAhead, 0)> first_{};
  Delay<HWY_MAX(-kSecondAhead, 0)> second_{};
};

template <class Set>
class Comber<Set, -1> {
 public:
  Comber(const std::uint8_t*, int) {}
};

inline constexpr int kWarmUp = 6;  // rows before the first that are read
inline constexpr int kRound = 4;   // phases
inline constexpr int kMostLag = 2;

// Some phases at depth 2, and where their sums go.
struct CombRun {
  int first_phase;
  int count;
  std::array<std::uint8_t*, 2> sums;  // of each number: [phase - first_phase][period]
  // To spare a search for high sums, each of these is no lower than those of its round. A round's
  // first kMostLag phases may count toward the one before.
  std::uint8_t* tops;
  bool is_cold = false;  // whether `sums` are likely to be outside the first-level cache
};

// Returns the highest sum. With kAverages, each is averaged with what was in its place.
template <class Set, bool kAverages>
HWY_NOINLINE HWY_FLATTEN Sum fold_to_depth_2(const std::uint8_t* rows, int phases,
                                             const CombRun& run) {
  constexpr int kLag = Set::kLag;
  constexpr int kPhaseSize = Set::kPhaseSize;
  const std::ptrdiff_t h1 = (phases + 1) / 2 * kStripLanes;
  const std::ptrdiff_t h2 = (combed_phases(phases) + Set::kGap) * kStripLanes;
  const bool is_cold = run.is_cold;
  std::uint8_t* tops = run.tops;
  int left = run.count - kLag;
  Comber<Set> comber(rows + run.first_phase * kStripLanes, phases);
  std::array<PeriodAdder<Set::kCopies>, Set::kNumbers> adders{};
  std::array<std::uint8_t*, 2> out = run.sums;
  Sum highest = hn::Zero(Sums());
  Sum top = highest;

  // The compiler leaves out all that serves only sums which are not kept.
  const auto make = [&](int phase, std::array<bool, 2> keeps) HWY_ATTR {
    typename Set::Combs u;
    comber.comb(phase, {h1, h2, h1 + h2}, u);
#pragma GCC unroll 2
    for (int i = 0; i < Set::kNumbers; ++i) {
      adders[i](u[i], [&](int period, Sum sum) HWY_ATTR {
        if (!keeps[i]) return;
        std::uint8_t* to = out[i] + (phase - i * kLag) * kPhaseSize + period * kLanes<Sums>;
        hn::Store(kAverages ? hn::AverageRound(sum, hn::Load(Sums(), to)) : sum, Sums(), to);
        top = hn::Max(pinned_vector(top), sum);
      });
    }
  };
  const auto advance = [&](int count) HWY_ATTR {
    comber.advance(count);
    for (int i = 0; i < Set::kNumbers; ++i) out[i] = pinned_pointer(out[i] + count * kPhaseSize);
  };
  const auto end_round = [&]() HWY_ATTR {
    hn::Store(top, Sums(), tops);
    tops += kLanes<Sums>;
    highest = hn::Max(pinned_vector(highest), top);
    top = hn::Zero(Sums());
  };
  // Stores are done in order, so one that misses the first-level cache holds up all the rest.
  const auto fetch_later_round = [&]() HWY_ATTR {
    constexpr int kCacheLine = 64;
#pragma GCC unroll 8
    for (int at = 2 * kRound * kPhaseSize; at < 3 * kRound * kPhaseSize; at += kCacheLine) {
      for (int i = 0; i < Set::kNumbers; ++i) __builtin_prefetch(out[i] + at);
    }
  };

#pragma GCC unroll 8
  for (int phase = -kWarmUp; phase < kLag; ++phase) make(phase, {phase >= 0, false});
  for (; left >= kRound; left -= kRound, advance(kRound)) {
    if (is_cold) fetch_later_round();
#pragma GCC unroll 4
    for (int phase = kLag; phase < kLag + kRound; ++phase) make(phase, {true, true});
    end_round();
  }
  for (; left > 0; --left, advance(1)) make(kLag, {true, true});
#pragma GCC unroll 2
  for (int phase = kLag; phase < 2 * kLag; ++phase) make(phase, {false, true});
  end_round();
  return highest;
}

}  // namespace starsieve::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
