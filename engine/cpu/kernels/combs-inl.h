// Makes a fold's sums at depth 2, as comb_fold.h describes. Highway includes this once for each
// target.
#if defined(STARSIEVE_COMBS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef STARSIEVE_COMBS_INL_H
#undef STARSIEVE_COMBS_INL_H
#else
#define STARSIEVE_COMBS_INL_H
#endif

#include <array>

#include "engine/cpu/kernels/lanes-inl.h"
#include "engine/plan/fold_plan.h"

HWY_BEFORE_NAMESPACE();
namespace starsieve::cpu::HWY_NAMESPACE {

using Sums = StripTag<std::uint8_t>;
using Sum = hn::Vec<Sums>;

HWY_INLINE Sum joined(Sum a, Sum b) { return hn::SaturatedAdd(a, b); }

// One more than depth 2 has, if depth 1 has an odd one left over.
constexpr int combed_phases(int phases) { return (phases / 2 + 1) / 2; }

// The last few values. Those that are asked for are meant to stay in registers.
class History {
 public:
  HWY_INLINE void push(Sum value) {
#pragma GCC unroll 4
    for (int i = kLength - 1; i > 0; --i) held_[i] = held_[i - 1];
    held_[0] = value;
  }
  HWY_INLINE Sum ago(int pushes) const { return held_[pushes]; }
  // Gives the value before.
  HWY_INLINE Sum operator()(Sum value) {
    push(value);
    return ago(1);
  }

 private:
  static constexpr int kLength = 4;
  std::array<Sum, kLength> held_;
};

// Adds up the copies' combs for the periods that have the same number of phases, one phase a call.
// `u` has each comb where the last of those periods takes it, and put(period, sum) gets the sums.
// The drawings give each period's copy_offset; periods share what they have in common.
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
  History back_;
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
  History second_, last_, back_;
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
  History second_, third_, last_, back_, older_back_;
};

// From a comb's first tooth, in bytes. Its early pair of teeth is `inner` apart, and so is the late
// pair, `outer` further on.
struct Teeth {
  std::ptrdiff_t inner, outer, last;
};

// Consecutive numbers of phases whose combs differ only in where the late pair is: for each, that
// many rows before the last one's. Two share h1, and four share h2.
template <int kCopyCount, int... kShortfall>
struct CombSet {
  static constexpr int kCopies = kCopyCount;
  static constexpr int kNumbers = sizeof...(kShortfall);
  static constexpr std::array<int, kNumbers> kShortfalls{kShortfall...};
  // Each has copy j a further j rows on than the one before. It is made this many phases behind
  // that one, so that few combs have to wait for either.
  static constexpr int kLagOfEach = (kCopies - 1) / 2;
  static constexpr int kLag = (kNumbers - 1) * kLagOfEach;
  static constexpr int kPhaseSize = (kCopies - 1) * kLanes<Sums>;
  using Combs = std::array<std::array<Sum, kCopies>, kNumbers>;

  static constexpr Teeth teeth(int first_phases) {
    const int last = first_phases + kNumbers - 1;
    const std::ptrdiff_t h1 = (last + 1) / 2 * kStripLanes;
    const std::ptrdiff_t h2 = combed_phases(last) * kStripLanes;
    return kNumbers <= 2 ? Teeth{h1, h2, h1 + h2} : Teeth{h2, h1, h1 + h2};
  }
};

// Goes along copy `kCopy` and those before it.
template <class Set, int kCopy = Set::kCopies - 1>
class Comber {
 public:
  HWY_INLINE Comber(const std::uint8_t* rows, int phases)
      : before_(rows, phases),
        row_(rows +
             (kCopy * phases + copy_offset(Set::kCopies - 2, kCopy, Set::kCopies - 1) + kLead) *
                 kStripLanes) {}

  HWY_INLINE void comb(int phase, Teeth teeth, typename Set::Combs& u) {
    if constexpr (kCopy > 0) before_.comb(phase, teeth, u);
    const Sums d;
    const std::uint8_t* row = row_ + phase * kStripLanes;
    const Sum early = hn::Add(hn::Load(d, row + teeth.inner), hn::Load(d, row));
    late_.push(hn::Add(hn::Load(d, row + teeth.outer), hn::Load(d, row + teeth.last)));
#pragma GCC unroll 3
    for (int i = 0; i < kShapes; ++i) combs_[i].push(hn::Add(early, late_.ago(i)));
#pragma GCC unroll 4
    for (int n = 0; n < Set::kNumbers; ++n)
      u[n][kCopy] = combs_[Set::kShortfalls[n]].ago(kLead - n * kEachAhead);
  }

  HWY_INLINE void advance(int phases) {
    if constexpr (kCopy > 0) before_.advance(phases);
    row_ = pinned_pointer(row_ + phases * kStripLanes);
  }

 private:
  static constexpr int kShapes = Set::kShortfalls[0] + 1;
  static constexpr int kEachAhead = kCopy - Set::kLagOfEach;
  static constexpr int kLead = (Set::kNumbers - 1) * HWY_MAX(kEachAhead, 0);

  Comber<Set, kCopy - 1> before_;
  const std::uint8_t* row_;
  History late_{};
  std::array<History, kShapes> combs_{};  // by shortfall
};

template <class Set>
class Comber<Set, -1> {
 public:
  Comber(const std::uint8_t*, int) {}
};

inline constexpr int kWarmUp = 6;  // rows before the first that are read
inline constexpr int kRound = 4;   // phases
inline constexpr int kMostNumbers = 4;

enum class SumsAre { stored, averaged, dropped };  // the second, with what was in their place

// Some phases at depth 2, and where their sums go.
struct CombRun {
  int first_phase;
  int count;
  std::array<std::uint8_t*, kMostNumbers> sums;  // of each number: [phase - first_phase][period]
  // To spare a search for high sums, each of these is no lower than those of its round. A round's
  // first Set::kLag phases may count toward the one before.
  std::uint8_t* tops;
  bool is_cold = false;  // whether `sums` are likely to be outside the first-level cache
};

// Returns the highest sum.
template <class Set, SumsAre kUse>
HWY_NOINLINE HWY_FLATTEN Sum fold_to_depth_2(const std::uint8_t* rows, int phases,
                                             const CombRun& run) {
  constexpr int kLag = Set::kLag;
  constexpr int kPhaseSize = Set::kPhaseSize;
  const Teeth teeth = Set::teeth(phases);
  const bool is_cold = kUse == SumsAre::stored && run.is_cold;
  std::uint8_t* tops = run.tops;
  int left = run.count - kLag;
  Comber<Set> comber(rows + run.first_phase * kStripLanes, phases);
  std::array<PeriodAdder<Set::kCopies>, Set::kNumbers> adders{};
  std::array<std::uint8_t*, kMostNumbers> out = run.sums;
  Sum highest = hn::Zero(Sums());
  Sum top = highest;

  // A number's sums count if its own phase, which lags, is from 0 up to `end`. The compiler leaves
  // out all that serves only the others.
  const auto make = [&](int phase, int end) HWY_ATTR {
    typename Set::Combs u;
    comber.comb(phase, teeth, u);
#pragma GCC unroll 4
    for (int n = 0; n < Set::kNumbers; ++n) {
      const int own = phase - n * Set::kLagOfEach;
      adders[n](u[n], [&](int period, Sum sum) HWY_ATTR {
        if (own < 0 || own >= end) return;
        top = hn::Max(pinned_vector(top), sum);
        std::uint8_t* to = out[n] + own * kPhaseSize + period * kLanes<Sums>;
        if (kUse == SumsAre::averaged) sum = hn::AverageRound(sum, hn::Load(Sums(), to));
        if (kUse != SumsAre::dropped) hn::Store(sum, Sums(), to);
      });
    }
  };
  const auto advance = [&](int count) HWY_ATTR {
    comber.advance(count);
    for (int n = 0; n < Set::kNumbers; ++n) out[n] = pinned_pointer(out[n] + count * kPhaseSize);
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
      for (int n = 0; n < Set::kNumbers; ++n) __builtin_prefetch(out[n] + at);
    }
  };

  constexpr int kNoEnd = kLag + kRound;
#pragma GCC unroll 16
  for (int phase = -kWarmUp; phase < kLag; ++phase) make(phase, kNoEnd);
  for (; left >= kRound; left -= kRound, advance(kRound)) {
    if (is_cold) fetch_later_round();
#pragma GCC unroll 4
    for (int phase = kLag; phase < kLag + kRound; ++phase) make(phase, kNoEnd);
    end_round();
  }
  for (; left > 0; --left, advance(1)) make(kLag, kNoEnd);
#pragma GCC unroll 4
  for (int phase = kLag; phase < 2 * kLag; ++phase) make(phase, kLag);
  end_round();
  return highest;
}

}  // namespace starsieve::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
