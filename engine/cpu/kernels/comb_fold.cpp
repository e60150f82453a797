#include "engine/cpu/kernels/comb_fold.h"

#include <algorithm>
#include <array>

#include "engine/base/highway_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/cpu/kernels/comb_fold.cpp"
#include <hwy/foreach_target.h>

#include "engine/cpu/kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starsieve::cpu::HWY_NAMESPACE {

using Sums = StripTag<std::uint8_t>;

// In rows, from where the copy starts at period 0.
constexpr int copy_shift(int period, int copy, int periods) {
  return (2 * copy * period + periods) / (2 * periods);
}

// From a comb's first tooth, in bytes.
struct Teeth {
  std::ptrdiff_t h1, h2, h3;
};

// Goes along copy `kCopy` and those before it, and keeps the last few values of u in registers. The
// other parameters are those of fold_to_depth_2.
template <int kPeriods, int kCount, int kGap, int kCopy>
class Combs {
 public:
  HWY_INLINE Combs(const std::uint8_t* values, int phases, Teeth teeth)
      : before_(values, phases, teeth), row_(values + kCopy * phases * kStripLanes) {
    late_ = late_teeth(row_ - kStripLanes, teeth);
#pragma GCC unroll 8
    for (int s = 0; s < kLead; ++s) comb(s, teeth);
  }

  // Copy by copy, so that few values are alive at once.
  HWY_INLINE void next_phase(std::array<hn::Vec<Sums>, kCount * kPeriods>& sums, Teeth teeth) {
    if constexpr (kCopy > 0) before_.next_phase(sums, teeth);
    comb(kLead, teeth);
#pragma GCC unroll 8
    for (int r = 0; r < kCount * kPeriods; ++r) {
      const auto term = u_[r / kPeriods * kGap][copy_shift(r, kCopy, kPeriods)];
      sums[r] = kCopy == 0 ? term : hn::SaturatedAdd(sums[r], term);
    }
#pragma GCC unroll 8
    for (int s = 0; s < kLead; ++s) {
      for (auto& of_number : u_) of_number[s] = of_number[s + 1];
    }
  }

 private:
  static constexpr int kLead = copy_shift(kCount * kPeriods - 1, kCopy, kPeriods);

  static HWY_INLINE hn::Vec<Sums> late_teeth(const std::uint8_t* row, Teeth teeth) {
    return hn::Add(hn::Load(Sums(), row + teeth.h2), hn::Load(Sums(), row + teeth.h3));
  }

  HWY_INLINE void comb(int s, Teeth teeth) {
    const auto early = hn::Add(hn::Load(Sums(), row_), hn::Load(Sums(), row_ + teeth.h1));
    if constexpr (kGap == 1) u_[0][s] = hn::Add(early, late_);
    late_ = late_teeth(row_, teeth);
    u_[kGap][s] = hn::Add(early, late_);
    row_ += kStripLanes;
  }

  Combs<kPeriods, kCount, kGap, kCopy - 1> before_;
  const std::uint8_t* row_;
  hn::Vec<Sums> late_;  // of the row before
  hn::Vec<Sums> u_[kGap + 1][kLead + 1];
};

template <int kPeriods, int kCount, int kGap>
class Combs<kPeriods, kCount, kGap, -1> {
 public:
  Combs(const std::uint8_t*, int, Teeth) {}
};

template <int kCopies>
class CombFolder {
 public:
  static constexpr int kPeriods = kCopies - 1;

  CombFolder(const ByteSegment& bytes, const FoldFamily& family, int depths,
             const std::int16_t* bars, int first_lane, LaneMask lanes, FoldSuspect like,
             std::uint8_t* sums, std::vector<FoldSuspect>& suspects)
      : bytes_(bytes),
        family_(family),
        depths_(depths),
        bars_(bars),
        first_lane_(first_lane),
        lanes_(lanes >> first_lane),
        like_(like),
        sums_(sums),
        suspects_(suspects) {}

  void fold() {
    const int most = family_.top / kPeriods;
    for (int phases = family_.fewest_phases; phases <= most;) {
      const bool has_partner = phases % 2 == 1 && phases < most;
      if (has_partner && phases % 4 == 3) {
        phases += fold_together<2, 0>(phases);
        continue;
      }
      // With five copies, two sets of combs would overflow the registers.
      if constexpr (kCopies < 5) {
        if (has_partner) {
          phases += fold_together<2, 1>(phases);
          continue;
        }
      }
      phases += fold_together<1, 0>(phases);
    }
  }

 private:
  static constexpr int kPhaseSize = kPeriods * kLanes<Sums>;

  // One more than depth 2 has, if depth 1 has an odd one left over.
  static constexpr int combed_phases(int phases) { return (phases / 2 + 1) / 2; }

  template <int kCount, int kGap>
  HWY_INLINE int fold_together(int phases) {
    const hn::Vec<Sums> highest = fold_to_depth_2<kCount, kGap>(phases);
    for (int i = 0; i < kCount; ++i) {
      check_sums(phases + i, sums_ + i * (combed_phases(phases) + kGap) * kPhaseSize, highest);
    }
    return kCount;
  }

  // For `kCount` numbers of phases from this one on, with the same h1. The h2 of the second is
  // `kGap` more. Leaves sums_[number][phase][period], and returns the highest.
  template <int kCount, int kGap>
  HWY_NOINLINE HWY_FLATTEN hn::Vec<Sums> fold_to_depth_2(int phases) {
    const Sums d;
    const int combed = combed_phases(phases) + kGap;
    const std::ptrdiff_t h1 = (phases + 1) / 2 * kStripLanes;
    const std::ptrdiff_t h2 = combed * kStripLanes;
    const std::ptrdiff_t second_sums = combed * kPhaseSize;
    Combs<kPeriods, kCount, kGap, kPeriods> combs(&bytes_.values[first_lane_], phases,
                                                  {h1, h2, h1 + h2});
    // Stores are done in order, so one that misses the first-level cache holds up all the rest.
    const bool outgrows_cache = bytes_.length > 1280;
    constexpr int kCacheLine = 64;
    constexpr int kAhead = 8 * kPhaseSize;
    auto highest = hn::Zero(d);
    for (std::uint8_t *out = sums_, *end = out + second_sums; out != end; out += kPhaseSize) {
      std::array<hn::Vec<Sums>, kCount * kPeriods> sums;
      if (outgrows_cache) {
        for (int at = 0; at < kPhaseSize; at += kCacheLine) {
          for (int i = 0; i < kCount; ++i) __builtin_prefetch(out + i * second_sums + kAhead + at);
        }
      }
      combs.next_phase(sums, {h1, h2, h1 + h2});
      auto of_phase = sums[0];
#pragma GCC unroll 8
      for (int r = 0; r < kCount * kPeriods; ++r) {
        if (r > 0) of_phase = hn::Max(of_phase, sums[r]);
        hn::Store(sums[r], d, out + r / kPeriods * second_sums + r % kPeriods * kLanes<Sums>);
      }
      highest = hn::Max(highest, of_phase);
    }
    return highest;
  }

  HWY_INLINE void check_sums(int phases, std::uint8_t* sums, hn::Vec<Sums> highest) {
    const Sums d;
    const std::int16_t* bars = bars_ + (phases - family_.fewest_phases) * depths_;
    const auto debt = hn::Load(d, &bytes_.debt[first_lane_]);
    const auto excess = [&](hn::Vec<Sums> sum, int bar) HWY_ATTR {
      const auto below = static_cast<std::uint8_t>(HWY_MIN(bar, 255) - 1);
      return hn::SaturatedSub(hn::SaturatedAdd(sum, debt), hn::Set(d, below));
    };
    const auto nonzero = [&](hn::Vec<Sums> v) HWY_ATTR { return hn::Ne(v, hn::Zero(d)); };

    const int shallow_bar = HWY_MIN(bars[1], bars[2]);
    if (HWY_UNLIKELY(!hn::AllFalse(d, nonzero(excess(highest, shallow_bar))))) {
      for (int at = 0; at < combed_phases(phases) * kPeriods; ++at) {
        const auto high = nonzero(excess(hn::Load(d, sums + at * kLanes<Sums>), shallow_bar));
        if (HWY_LIKELY(hn::AllFalse(d, high))) continue;
        look_closer(lanes_ & bits_of(d, high), phases, at / kPeriods, at % kPeriods, bars);
      }
    }

    auto over = hn::Zero(d);
    for (int depth = 3; depth < depths_; depth += 2) {
      const auto [odd, even] = halve_twice(sums, phases >> (depth - 1), depth);
      over = hn::Or(over, excess(odd, bars[depth]));
      if (depth + 1 < depths_) over = hn::Or(over, excess(even, bars[depth + 1]));
    }
    if (HWY_LIKELY(hn::AllFalse(d, nonzero(over)))) return;
    for (LaneMask lanes = lanes_ & bits_of(d, nonzero(over)); lanes != 0; lanes &= lanes - 1) {
      suspect(first_lane_ + __builtin_ctz(lanes), phases * kPeriods, (phases + 1) * kPeriods - 1);
    }
  }

  struct Highest {
    hn::Vec<Sums> odd;
    hn::Vec<Sums> even;
  };

  // To an odd depth, whose sums are not stored, and on to the next.
  static HWY_INLINE Highest halve_twice(std::uint8_t* sums, int phases, int depth) {
    const Sums d;
    const std::ptrdiff_t half = (phases + 1) / 2 * kPhaseSize;
    const std::ptrdiff_t quarter = (phases / 2 + 1) / 2 * kPhaseSize;
    const auto cut = hn::Set(d, deep_mean(kCopies, depth) - kDeepMean / 2);
    const auto average = [&](const std::uint8_t* at) HWY_ATTR {
      return hn::AverageRound(hn::Load(d, at), hn::Load(d, at + half));
    };
    Highest highest{hn::Zero(d), hn::Zero(d)};
    std::uint8_t* phase = sums;
    for (const std::uint8_t* end = sums + phases / 4 * kPhaseSize; phase != end;
         phase += kPhaseSize) {
#pragma GCC unroll 4
      for (int period = 0; period < kPeriods; ++period) {
        std::uint8_t* at = phase + period * kLanes<Sums>;
        const auto a = average(at);
        const auto b = average(at + quarter);
        const auto sum = hn::SaturatedAdd(hn::SaturatedSub(a, cut), hn::SaturatedSub(b, cut));
        highest = {hn::Max(highest.odd, hn::Max(a, b)), hn::Max(highest.even, sum)};
        hn::Store(sum, d, at);
      }
    }
    for (; phase != sums + quarter; phase += kLanes<Sums>) {
      highest.odd = hn::Max(highest.odd, average(phase));
    }
    return highest;
  }

  HWY_NOINLINE void look_closer(LaneMask lanes, int phases, int phase, int period,
                                const std::int16_t* bars) {
    const int p = phases * kPeriods + period;
    for (; lanes != 0; lanes &= lanes - 1) {
      const int lane = first_lane_ + __builtin_ctz(lanes);
      const auto at_depth_1 = [&](int i) {
        int sum = 0;
        for (int j = 0; j < kCopies; ++j) {
          const int row = i + j * phases + copy_shift(period, j, kPeriods);
          sum += bytes_.at(row, lane) + bytes_.at(row + (phases + 1) / 2, lane);
        }
        return sum;
      };
      const int first = at_depth_1(phase);
      const int second = at_depth_1(phase + (phases / 2 + 1) / 2);
      const int debt = bytes_.debt[lane];
      // A sum that saturated has spoilt the deeper ones.
      if (HWY_MAX(first, second) + debt >= bars[1] || first + second + debt >= bars[2] ||
          first + second > 255) {
        suspect(lane, p, p);
      }
    }
  }

  HWY_NOINLINE void suspect(int lane, int lowest_p, int highest_p) {
    like_.lane = lane;
    like_.lowest_p = std::max(lowest_p, family_.bottom + 1);
    like_.highest_p = std::min(highest_p, family_.top);
    if (like_.lowest_p <= like_.highest_p && (suspects_.empty() || suspects_.back() != like_)) {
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
  std::uint8_t* const sums_;
  std::vector<FoldSuspect>& suspects_;
};

template <int kCopies>
void fold_family(const ByteSegment& bytes, const FoldFamily& family, int depths,
                 const std::int16_t* bars, LaneMask lanes, FoldSuspect like, std::uint8_t* sums,
                 std::vector<FoldSuspect>& suspects) {
  for (int lane = 0; lane < kStripLanes; lane += kLanes<Sums>) {
    CombFolder<kCopies>(bytes, family, depths, bars, lane, lanes, like, sums, suspects).fold();
  }
}

void fold_combs(const ByteSegment& bytes, const FoldFamily& family, int depths,
                const std::int16_t* bars, LaneMask lanes, FoldSuspect like, std::uint8_t* sums,
                std::vector<FoldSuspect>& suspects) {
  if (family.copies == 3) fold_family<3>(bytes, family, depths, bars, lanes, like, sums, suspects);
  if (family.copies == 4) fold_family<4>(bytes, family, depths, bars, lanes, like, sums, suspects);
  if (family.copies == 5) fold_family<5>(bytes, family, depths, bars, lanes, like, sums, suspects);
}

}  // namespace starsieve::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starsieve::cpu {

HWY_EXPORT(fold_combs);

void comb_fold(const ByteSegment& bytes, const FoldFamily& family, int depths,
               const std::int16_t* bars, LaneMask lanes, FoldSuspect like,
               Buffer<std::uint8_t>& scratch, std::vector<FoldSuspect>& suspects) {
  std::uint8_t* sums = with_room(scratch, (bytes.length / 2 + 2 * kMaxCopies) * kStripLanes);
  HWY_DYNAMIC_DISPATCH(fold_combs)(bytes, family, depths, bars, lanes, like, sums, suspects);
}

}  // namespace starsieve::cpu
#endif
