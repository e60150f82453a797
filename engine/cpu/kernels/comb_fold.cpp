#include "engine/cpu/kernels/comb_fold.h"

#include <algorithm>
#include <utility>

#include "engine/base/highway_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/cpu/kernels/comb_fold.cpp"
#include <hwy/foreach_target.h>

#include "engine/cpu/kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starsieve::cpu::HWY_NAMESPACE {

using Sums = StripTag<std::uint8_t>;

// Calls body(0), body(1), … with constants, which keeps the arrays that they index in registers.
template <int... kIndices, typename Body>
HWY_INLINE void call_for_each(std::integer_sequence<int, kIndices...>, [[maybe_unused]] Body body) {
  (body(std::integral_constant<int, kIndices>()), ...);
}

template <int kCount, typename Body>
HWY_INLINE void unrolled(Body body) {
  call_for_each(std::make_integer_sequence<int, kCount>(), body);
}

template <int kCopies>
class CombFolder {
 public:
  static constexpr int kPeriods = kCopies - 1;

  CombFolder(const ByteSegment& bytes, const FoldFamily& family, int first_lane, LaneMask lanes,
             FoldSuspect like, std::uint8_t* sums, std::vector<FoldSuspect>& suspects)
      : bytes_(bytes),
        family_(family),
        first_lane_(first_lane),
        lanes_(lanes >> first_lane),
        like_(like),
        sums_(sums),
        suspects_(suspects) {}

  HWY_INLINE void fold(int phases, int depths, const std::int16_t* bars) {
    const Sums d;
    const auto debt = hn::Load(d, &bytes_.debt[first_lane_]);
    const auto excess = [&](hn::Vec<Sums> sum, int bar) HWY_ATTR {
      const auto below = static_cast<std::uint8_t>(HWY_MIN(bar, 255) - 1);
      return hn::SaturatedSub(hn::SaturatedAdd(sum, debt), hn::Set(d, below));
    };
    const auto nonzero = [&](hn::Vec<Sums> v) HWY_ATTR { return hn::Ne(v, hn::Zero(d)); };

    const int shallow_bar = HWY_MIN(bars[1], bars[2]);
    if (HWY_UNLIKELY(!hn::AllFalse(d, nonzero(excess(fold_to_depth_2(phases), shallow_bar))))) {
      for (int at = 0; at < (phases / 2 + 1) / 2 * kPeriods; ++at) {
        const auto high = nonzero(excess(hn::Load(d, sums_ + at * kLanes<Sums>), shallow_bar));
        if (HWY_LIKELY(hn::AllFalse(d, high))) continue;
        look_closer(lanes_ & bits_of(d, high), phases, at / kPeriods, at % kPeriods, bars);
      }
    }

    auto over = hn::Zero(d);
    for (int depth = 3; depth < depths; ++depth) {
      over = hn::Or(over, excess(halve(phases >> (depth - 1), depth), bars[depth]));
    }
    if (HWY_LIKELY(hn::AllFalse(d, nonzero(over)))) return;
    for (LaneMask lanes = lanes_ & bits_of(d, nonzero(over)); lanes != 0; lanes &= lanes - 1) {
      suspect(first_lane_ + __builtin_ctz(lanes), phases * kPeriods, (phases + 1) * kPeriods - 1);
    }
  }

 private:
  static constexpr int shift(int period, int copy) {
    return (2 * copy * period + kPeriods) / (2 * kPeriods);
  }

  // Leaves sums_[phase][period], with one more phase if depth 1 has an odd one left over.
  HWY_NOINLINE HWY_FLATTEN hn::Vec<Sums> fold_to_depth_2(int phases) {
    const Sums d;
    const std::ptrdiff_t h1 = (phases + 1) / 2 * kStripLanes;
    const std::ptrdiff_t h2 = (phases / 2 + 1) / 2 * kStripLanes;
    const std::ptrdiff_t h3 = h1 + h2;
    const auto comb = [&](const std::uint8_t* at) HWY_ATTR {
      return hn::Add(hn::Add(hn::Load(d, at), hn::Load(d, at + h1)),
                     hn::Add(hn::Load(d, at + h2), hn::Load(d, at + h3)));
    };
    const std::uint8_t* copies[kCopies];
    hn::Vec<Sums> u[kCopies][kPeriods];
    unrolled<kCopies>([&](auto j) HWY_ATTR {
      copies[j] = &bytes_.values[j * phases * kStripLanes + first_lane_];
      unrolled<shift(kPeriods - 1, j)>([&](auto s) HWY_ATTR {
        u[j][s] = comb(copies[j]);
        copies[j] += kStripLanes;
      });
    });
    auto highest = hn::Zero(d);
    std::uint8_t* out = sums_;
    for (const std::uint8_t* end = copies[0] + h2; copies[0] != end;) {
      // Copy by copy, so that few values are alive at once.
      hn::Vec<Sums> sums[kPeriods];
      unrolled<kCopies>([&](auto j) HWY_ATTR {
        constexpr int kCopy = decltype(j)::value;
        u[kCopy][shift(kPeriods - 1, kCopy)] = comb(copies[kCopy]);
        copies[kCopy] += kStripLanes;
        unrolled<kPeriods>([&](auto period) HWY_ATTR {
          const auto term = u[kCopy][shift(period, kCopy)];
          sums[period] = kCopy == 0 ? term : hn::SaturatedAdd(sums[period], term);
        });
        unrolled<shift(kPeriods - 1, kCopy)>([&](auto s)
                                                 HWY_ATTR { u[kCopy][s] = u[kCopy][s + 1]; });
      });
      auto of_phase = sums[0];
      unrolled<kPeriods>([&](auto period) HWY_ATTR {
        if (period > 0) of_phase = hn::Max(of_phase, sums[period]);
        hn::Store(sums[period], d, out + period * kLanes<Sums>);
      });
      highest = hn::Max(highest, of_phase);
      out += kPeriods * kLanes<Sums>;
    }
    return highest;
  }

  HWY_INLINE hn::Vec<Sums> halve(int phases, int depth) {
    const Sums d;
    constexpr int kPhaseSize = kPeriods * kLanes<Sums>;
    const std::ptrdiff_t half = (phases + 1) / 2 * kPhaseSize;
    auto highest = hn::Zero(d);
    const auto combine_halves = [&](auto combine) HWY_ATTR {
      for (std::uint8_t *phase = sums_, *end = phase + phases / 2 * kPhaseSize; phase != end;
           phase += kPhaseSize) {
        auto of_phase = hn::Zero(d);
        for (int at = 0; at < kPhaseSize; at += kLanes<Sums>) {
          const auto sum = combine(hn::Load(d, phase + at), hn::Load(d, phase + at + half));
          of_phase = hn::Max(of_phase, sum);
          hn::Store(sum, d, phase + at);
        }
        highest = hn::Max(highest, of_phase);
      }
    };
    if (depth % 2 == 1) {
      combine_halves([](auto a, auto b) HWY_ATTR { return hn::AverageRound(a, b); });
    } else {
      const auto cut = hn::Set(d, deep_mean(kCopies, depth - 1) - kDeepMean / 2);
      combine_halves([&](auto a, auto b) HWY_ATTR {
        return hn::SaturatedAdd(hn::SaturatedSub(a, cut), hn::SaturatedSub(b, cut));
      });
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
          const int row = i + j * phases + shift(period, j);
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
  const int fewest = family.fewest_phases;
  const int most = family.top / (kCopies - 1);
  for (int lane = 0; lane < kStripLanes; lane += kLanes<Sums>) {
    CombFolder<kCopies> folder(bytes, family, lane, lanes, like, sums, suspects);
    for (int phases = fewest; phases <= most; ++phases) {
      folder.fold(phases, depths, bars + (phases - fewest) * depths);
    }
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
  std::uint8_t* sums = with_room(scratch, (bytes.length / 4 + kMaxCopies) * kStripLanes);
  HWY_DYNAMIC_DISPATCH(fold_combs)(bytes, family, depths, bars, lanes, like, sums, suspects);
}

}  // namespace starsieve::cpu
#endif
