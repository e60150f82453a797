#include "engine/cpu/kernels/comb_fold.h"

#include <algorithm>

#include "engine/base/highway_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/cpu/kernels/comb_fold.cpp"
#include <hwy/foreach_target.h>

#include "engine/cpu/kernels/combs-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starsieve::cpu::HWY_NAMESPACE {

static_assert(kWarmUp <= ByteSegment::kPadding);

// Longer ones outgrow the first-level cache.
constexpr int kLongestInCache = 1280;

template <int kCopies>
class CombFolder {
 public:
  static constexpr int kPeriods = kCopies - 1;

  CombFolder(const ByteSegment& bytes, const FoldFamily& family, int depths,
             const std::int16_t* bars, int first_lane, LaneMask lanes, FoldSuspect like,
             Buffer<std::uint8_t>& scratch, std::vector<FoldSuspect>& suspects)
      : bytes_(bytes),
        family_(family),
        depths_(depths),
        bars_(bars),
        first_lane_(first_lane),
        lanes_(lanes >> first_lane),
        like_(like),
        suspects_(suspects) {
    // Each has a phase to spare at both ends.
    const int phases = combed_phases(family.top / kPeriods) + 3;
    const std::ptrdiff_t room = (is_long() ? phases / 2 + 3 : phases) * kPhaseSize;
    const int numbers = is_long() && kCopies == 3 ? kMostNumbers : 2;
    std::uint8_t* memory =
        with_room(scratch, numbers * room + (phases / kRound + 1) * kLanes<Sums>);
    for (int n = 0; n < numbers; ++n) sums_[n] = memory + n * room;
    tops_ = memory + numbers * room;
  }

  void fold() {
    for (int phases = family_.fewest_phases, most = family_.top / kPeriods; phases <= most;) {
      phases += is_long() ? fold_next_of_long(phases, most) : fold_next(phases, most);
    }
  }

 private:
  static constexpr int kPhaseSize = kPeriods * kLanes<Sums>;

  bool is_long() const { return bytes_.length > kLongestInCache; }

  // These take as many numbers of phases as pays, and return how many. A larger set shares more
  // loads, but overflows the registers.
  HWY_INLINE int fold_next(int phases, int most) {
    if (phases % 4 == 3 && phases < most) return fold_in_cache<CombSet<kCopies, 0, 0>>(phases);
    if constexpr (kCopies < 5) {
      if (phases % 4 == 1 && phases < most) return fold_in_cache<CombSet<kCopies, 1, 0>>(phases);
    }
    return fold_in_cache<CombSet<kCopies, 0>>(phases);
  }

  HWY_INLINE int fold_next_of_long(int phases, int most) {
    if constexpr (kCopies == 3) {
      if (phases % 4 == 2 && phases + 3 <= most)
        return fold_by_halves<CombSet<3, 2, 1, 1, 0>>(phases);
    } else {
      if (phases % 4 == 3 && phases < most) return fold_by_halves<CombSet<kCopies, 0, 0>>(phases);
      if (phases % 4 == 1 && phases < most) return fold_by_halves<CombSet<kCopies, 1, 0>>(phases);
    }
    return fold_by_halves<CombSet<kCopies, 0>>(phases);
  }

  template <class Set>
  HWY_INLINE int fold_in_cache(int phases) {
    const CombRun run{0, combed_phases(phases + Set::kNumbers - 1), sums_, tops_};
    if (depths_ <= 4) {
      comb<Set, SumsAre::dropped>(phases, run);
    } else {
      comb<Set, SumsAre::stored>(phases, run);
      for (int n = 0; n < Set::kNumbers; ++n) fold_deeper<2>(phases + n, sums_[n]);
    }
    return Set::kNumbers;
  }

  // The time goes on moving sums between the caches, so the second half goes straight to depth 3.
  template <class Set>
  HWY_NOINLINE int fold_by_halves(int phases) {
    const auto half_of = [&](int n) { return ((phases + n) / 4 + 1) / 2; };
    constexpr int kLast = Set::kNumbers - 1;
    comb<Set, SumsAre::stored>(phases, {0, half_of(kLast), sums_, tops_, true});
    CombRun second{half_of(0), combed_phases(phases + kLast) - half_of(0), sums_, tops_};
    for (int n = 0; n <= kLast; ++n) second.sums[n] -= (half_of(n) - half_of(0)) * kPhaseSize;
    comb<Set, SumsAre::averaged>(phases, second);
    for (int n = 0; n <= kLast; ++n) fold_deeper<3>(phases + n, sums_[n]);
    return Set::kNumbers;
  }

  template <class Set, SumsAre kUse>
  HWY_INLINE void comb(int phases, const CombRun& run) {
    const Sum highest = fold_to_depth_2<Set, kUse>(bytes_.row(0) + first_lane_, phases, run);
    int bar = shallow_bar(phases);
    for (int n = 1; n < Set::kNumbers; ++n) bar = std::min(bar, shallow_bar(phases + n));
    if (HWY_UNLIKELY(any_reaches(highest, bar))) search_run<Set, kUse>(phases, run, bar);
  }

  // From sums at `kDepth`. Only even depths are formed.
  template <int kDepth>
  HWY_INLINE void fold_deeper(int phases, std::uint8_t* sums) {
    for (int depth = 4; depth < depths_; depth += 2) {
      const int before = phases >> (depth - 2);
      const Sum highest = depth == 4 ? halve_twice<deep_mean(kCopies, 3), kDepth == 3>(sums, before)
                                     : halve_twice<kDeepMean, false>(sums, before);
      if (HWY_UNLIKELY(any_reaches(highest, lower_bar(phases, depth))))
        search_deep(phases, depth, sums, highest);
    }
  }

  static HWY_INLINE Sum average(const std::uint8_t* a, const std::uint8_t* b) {
    return hn::AverageRound(hn::Load(Sums(), a), pinned_vector(hn::Load(Sums(), b)));
  }

  static HWY_INLINE Sum highest_average(const std::uint8_t* sums, int phases) {
    const std::ptrdiff_t half = (phases + 1) / 2 * kPhaseSize;
    Sum highest = hn::Zero(Sums());
#pragma GCC unroll 4
    for (std::ptrdiff_t at = 0; at < phases / 2 * kPhaseSize; at += kLanes<Sums>)
      highest = hn::Max(highest, average(sums + at, sums + at + half));
    return highest;
  }

  // Takes that many sums with that mean two depths further, and returns the highest.
  template <int kMean, bool kIsAveraged>
  static HWY_INLINE Sum halve_twice(std::uint8_t* sums, int phases) {
    const Sums d;
    const std::ptrdiff_t half = (phases + 1) / 2 * kPhaseSize;
    // One average can bear all of a small cut, and still seldom fall below 0.
    constexpr int kCut = 2 * kMean - kDeepMean;
    constexpr int kFirstCut = 2 * kCut <= kMean ? kCut : kCut / 2;
    const auto average_less = [&](const std::uint8_t* at, int cut) HWY_ATTR {
      const Sum odd = kIsAveraged ? hn::Load(d, at) : average(at, at + half);
      return cut == 0 ? odd : hn::SaturatedSub(odd, hn::Set(d, cut));
    };
    Sum highest = hn::Zero(d);
    const std::uint8_t* other = sums + (phases / 2 + 1) / 2 * kPhaseSize;
    for (const std::uint8_t* end = sums + phases / 4 * kPhaseSize; sums != end;
         sums += kPhaseSize) {
#pragma GCC unroll 4
      for (int at = 0; at < kPhaseSize; at += kLanes<Sums>) {
        const Sum sum =
            joined(average_less(sums + at, kFirstCut), average_less(other + at, kCut - kFirstCut));
        highest = hn::Max(pinned_vector(highest), sum);
        hn::Store(sum, d, sums + at);
      }
      other = pinned_pointer(other + kPhaseSize);
    }
    return highest;
  }

  const std::int16_t* bars_of(int phases) const {
    return bars_ + (phases - family_.fewest_phases) * depths_;
  }
  // An average is no higher than the higher of its two sums. So a depth and the next are clear
  // where its sums are under this.
  int lower_bar(int phases, int depth) const {
    return std::min(bars_of(phases)[depth], bars_of(phases)[std::min(depth + 1, depths_ - 1)]);
  }
  // The same for depths 1 to 3, since a sum at depth 1 is part of one at depth 2.
  int shallow_bar(int phases) const {
    return std::min<int>(bars_of(phases)[1], lower_bar(phases, 2));
  }

  // A sum that saturated has spoilt the deeper ones, and so reaches any bar.
  bool reaches(int sum, int lane, int bar) const {
    return sum + bytes_.debt[lane] >= std::min(bar, 255);
  }
  HWY_INLINE Sum least_to_reach(int bar) const {
    return hn::SaturatedSub(hn::Set(Sums(), static_cast<std::uint8_t>(HWY_MIN(bar, 255))),
                            hn::Load(Sums(), &bytes_.debt[first_lane_]));
  }
  HWY_INLINE bool any_reaches(Sum sum, int bar) const {
    return !hn::AllFalse(Sums(), at_least(Sums(), sum, least_to_reach(bar)));
  }

  // Calls found(index, lanes) for each of the vectors in which some lanes do.
  template <typename Found>
  HWY_INLINE void for_each_that_reaches(const std::uint8_t* sums, int first, int end, int bar,
                                        Found found) const {
    const Sums d;
    const Sum least = least_to_reach(bar);
    for (int at = first; at < end; ++at) {
      const auto high = at_least(d, hn::Load(d, sums + at * kLanes<Sums>), least);
      if (HWY_UNLIKELY(!hn::AllFalse(d, high)))
        found(at, (lanes_ & bits_of(d, high)) << first_lane_);
    }
  }

  template <class Set, SumsAre kUse>
  HWY_NOINLINE void search_run(int phases, const CombRun& run, int bar) {
    constexpr int kMostPhases = kRound + Set::kLag;
    const int rounds = (run.count - Set::kLag) / kRound + 1;
    for_each_that_reaches(run.tops, 0, rounds, bar, [&](int round, LaneMask) HWY_ATTR {
      const int first = round * kRound;
      const int count = HWY_MIN(kMostPhases, run.count - first);
      if constexpr (kUse != SumsAre::stored) {
        // The sums are gone, and have to be made again.
        HWY_ALIGN std::uint8_t sums[Set::kNumbers][kMostPhases * kPhaseSize];
        HWY_ALIGN std::uint8_t tops[2 * kLanes<Sums>];
        CombRun again{run.first_phase + first, count, {}, tops};
        for (int n = 0; n < Set::kNumbers; ++n) again.sums[n] = sums[n];
        comb<Set, SumsAre::stored>(phases, again);
      } else {
        for (int i = 0; i < Set::kNumbers; ++i) {
          for_each_that_reaches(run.sums[i], first * kPeriods, (first + count) * kPeriods, bar,
                                [&](int at, LaneMask lanes) {
                                  for (; lanes != 0; lanes &= lanes - 1) {
                                    look_closer(phases + i, run.first_phase + at / kPeriods,
                                                at % kPeriods, __builtin_ctz(lanes));
                                  }
                                });
        }
      }
    });
  }

  // The phase that one is added to when they are halved, or -1.
  static int partner_of(int phase, int phases) {
    const int half = (phases + 1) / 2;
    const int partner = phase < half ? phase + half : phase - half;
    return std::max(phase, partner) < phases ? partner : -1;
  }

  HWY_NOINLINE void look_closer(int phases, int phase, int period, int lane) {
    const auto at_depth_1 = [&](int i) {
      int sum = 0;
      for (int j = 0; j < kCopies; ++j) {
        const int row = i + j * phases + copy_offset(period, j, kPeriods);
        sum += bytes_.at(row, lane) + bytes_.at(row + (phases + 1) / 2, lane);
      }
      return sum;
    };
    const std::int16_t* bars = bars_of(phases);
    const int first = at_depth_1(phase);
    const int second = at_depth_1(phase + combed_phases(phases));
    bool matters =
        reaches(std::max(first, second), lane, bars[1]) || reaches(first + second, lane, bars[2]);
    if (const int partner = partner_of(phase, phases / 4);
        !matters && depths_ > 3 && partner >= 0) {
      const int both =
          first + second + at_depth_1(partner) + at_depth_1(partner + combed_phases(phases));
      matters = reaches((both + 1) / 2, lane, bars[3]);
    }
    if (matters) suspect(lane, phases * kPeriods + period);
  }

  HWY_NOINLINE void search_deep(int phases, int depth, const std::uint8_t* sums, Sum highest) {
    const std::int16_t* bars = bars_of(phases);
    // Mostly a sum has reached only the next depth's bar, and its partner pulls it down.
    if (depth + 1 < depths_ && !any_reaches(highest, bars[depth]) &&
        !any_reaches(highest_average(sums, phases >> depth), bars[depth + 1])) {
      return;
    }
    const auto look = [&](int at, LaneMask lanes) {
      const int partner = depth + 1 < depths_ ? partner_of(at / kPeriods, phases >> depth) : -1;
      for (; lanes != 0; lanes &= lanes - 1) {
        const int lane = __builtin_ctz(lanes);
        const auto sum_at = [&](int phase) {
          return sums[(phase * kPeriods + at % kPeriods) * kLanes<Sums> + lane - first_lane_];
        };
        const int sum = sum_at(at / kPeriods);
        if (reaches(sum, lane, bars[depth]) ||
            (partner >= 0 && reaches((sum + sum_at(partner) + 1) / 2, lane, bars[depth + 1]))) {
          suspect(lane, phases * kPeriods + at % kPeriods);
        }
      }
    };
    for_each_that_reaches(sums, 0, (phases >> depth) * kPeriods, lower_bar(phases, depth), look);
  }

  void suspect(int lane, int p) {
    like_.lane = lane;
    like_.lowest_p = like_.highest_p = p;
    if (family_.bottom < p && p <= family_.top &&
        (suspects_.empty() || suspects_.back() != like_)) {
      suspects_.push_back(like_);
    }
  }

  const ByteSegment& bytes_;
  const FoldFamily& family_;
  const int depths_;
  const std::int16_t* const bars_;
  const int first_lane_;
  const LaneMask lanes_;  // from that one on
  FoldSuspect like_;
  std::vector<FoldSuspect>& suspects_;
  std::array<std::uint8_t*, kMostNumbers> sums_{};  // of each number of phases
  std::uint8_t* tops_ = nullptr;
};

template <int kCopies>
void fold_family(const ByteSegment& bytes, const FoldFamily& family, int depths,
                 const std::int16_t* bars, LaneMask lanes, FoldSuspect like,
                 Buffer<std::uint8_t>& scratch, std::vector<FoldSuspect>& suspects) {
  for (int lane = 0; lane < kStripLanes; lane += kLanes<Sums>) {
    CombFolder<kCopies>(bytes, family, depths, bars, lane, lanes, like, scratch, suspects).fold();
  }
}

void fold_combs(const ByteSegment& bytes, const FoldFamily& family, int depths,
                const std::int16_t* bars, LaneMask lanes, FoldSuspect like,
                Buffer<std::uint8_t>& scratch, std::vector<FoldSuspect>& suspects) {
  if (family.copies == 3)
    fold_family<3>(bytes, family, depths, bars, lanes, like, scratch, suspects);
  if (family.copies == 4)
    fold_family<4>(bytes, family, depths, bars, lanes, like, scratch, suspects);
  if (family.copies == 5)
    fold_family<5>(bytes, family, depths, bars, lanes, like, scratch, suspects);
}

}  // namespace starsieve::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starsieve::cpu {

HWY_EXPORT(fold_combs);

void comb_fold(const ByteSegment& bytes, const FoldFamily& family, int depths,
               const std::int16_t* bars, LaneMask lanes, FoldSuspect like,
               Buffer<std::uint8_t>& scratch, std::vector<FoldSuspect>& suspects) {
  HWY_DYNAMIC_DISPATCH(fold_combs)(bytes, family, depths, bars, lanes, like, scratch, suspects);
}

}  // namespace starsieve::cpu
#endif
