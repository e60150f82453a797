// Surveys one column of sub-bands. Highway includes this once for each target.
#if defined(STARSIEVE_RUNG_SURVEY_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef STARSIEVE_RUNG_SURVEY_INL_H
#undef STARSIEVE_RUNG_SURVEY_INL_H
#else
#define STARSIEVE_RUNG_SURVEY_INL_H
#endif

#include <algorithm>
#include <numeric>
#include <span>

#include "engine/cpu/kernels/passes-inl.h"
#include "engine/cpu/kernels/sub_bands.h"

HWY_BEFORE_NAMESPACE();
namespace starsieve::cpu::HWY_NAMESPACE {

using Bands = FftTag<std::int16_t>;

inline constexpr int kBinsAColumn = kBlock * SubBandPlan::kKeptBins;

// For each half bin of a band, where its block is in a column.
using RowOffsets = std::array<std::uint16_t, SubBandPlan::kRows>;

class ColumnSurvey {
 public:
  // The first band keeps the bins from `first_bin` on.
  HWY_INLINE ColumnSurvey(const std::int16_t* column, const RowOffsets& rows, int first_bin,
                          const SurveyWants& wants, RungSurvey& survey)
      : column_(column),
        rows_(rows.data() + 2 * SubBandPlan::kSpoiltBins),
        first_bin_(first_bin),
        wants_(wants),
        survey_(survey) {}

  HWY_NOINLINE HWY_FLATTEN void survey() {
    const bool seeks_windows = wants_.least_energy != SurveyWants::kNoWindows;
    if (wants_.ripple) place_ripple();
    for (int lane = 0; lane < kBlock; lane += kSide) {
      if (!wants_.ripple) {
        take_powers<false, true>(lane);
      } else if (seeks_windows) {
        take_powers<true, true>(lane);
      } else {
        take_powers<true, false>(lane);
      }
      if (seeks_windows) find_windows(lane);
    }
  }

 private:
  using Powers = hn::RebindToUnsigned<Bands>;
  static constexpr int kSide = kLanes<Bands>;
  static constexpr int kKept = SubBandPlan::kKeptBins;
  static constexpr int kBlocksABand = kKept / kBlock;
  // A band has the windows whose middles it keeps.
  static constexpr int kOverhang = kWindowBins / 2;
  // Energies are summed in quarters, so that none outgrows 16 bits. Rounding down loses this much.
  static constexpr int kMostLost = 3 * kWindowBins;

  HWY_INLINE hn::Vec<Powers> power_at(std::ptrdiff_t half_bin, int lane) const {
    return power_of(load_block(Bands(), column_ + rows_[half_bin] + lane));
  }
  HWY_INLINE std::uint16_t* quarters_at(std::ptrdiff_t bin) {
    return quarters_ + (bin + kOverhang) * kSide;
  }
  HWY_INLINE void store_quarter(hn::Vec<Powers> whole, hn::Vec<Powers> half, std::ptrdiff_t bin) {
    hn::Store(hn::ShiftRight<2>(hn::Add(whole, half)), Powers(), quarters_at(bin));
  }
  // The last column goes round the end of the spectrum.
  HWY_INLINE int bands_that_have(int bin) const {
    return HWY_MIN((survey_.layout.length() - first_bin_ - bin + kKept - 1) / kKept, kBlock);
  }

  static HWY_INLINE hn::Vec<Bands> ripple_of(hn::Vec<Powers> power) {
    const auto excess = hn::Sub(hn::BitCast(Bands(), power), hn::Set(Bands(), kPowerUnit));
    return hn::Add(excess, excess);
  }

  // Of the powers of the whole bins, of the half bins and of the ripple, lane by lane.
  using Totals = std::array<std::array<float, kSide>, 3>;

  HWY_INLINE void count(const std::array<hn::Vec<Powers>, 3>& sums, int bin, int lane,
                        Totals& totals) const {
    const auto counted = hn::FirstN(Powers(), HWY_MAX(bands_that_have(bin) - lane, 0));
    for (int i = 0; i < 3; ++i)
      add_to_totals(Powers(), hn::IfThenElseZero(counted, sums[i]), totals[i].data());
  }

  // Sixteen bins at a time, which are added up in 16 bits. Their ripple is stored at once, since
  // the column leaves little room in the first-level cache.
  template <bool kRipple, bool kQuarters>
  HWY_NOINLINE HWY_FLATTEN void take_powers(int lane) {
    const Powers du;
    std::int16_t* const out = survey_.ripple.data();
    HWY_ALIGN std::int16_t ripples[kBlock * kBlockSize];
    Totals totals{};
    auto peak = hn::Zero(du);
    for (std::ptrdiff_t first = 0; first < kKept; first += kBlock) {
      std::array sums{hn::Zero(du), hn::Zero(du), hn::Zero(du)};
#pragma GCC unroll 16
      for (int i = 0; i < kBlock; ++i) {
        const std::ptrdiff_t bin = first + i;
        const auto whole = power_at(2 * bin, lane);
        const auto half = power_at(2 * bin + 1, lane);
        if constexpr (kQuarters) store_quarter(whole, half, bin);
        peak = hn::Max(pinned_vector(peak), hn::Max(whole, half));
        sums[0] = hn::Add(pinned_vector(sums[0]), whole);
        sums[1] = hn::Add(pinned_vector(sums[1]), half);
        if constexpr (kRipple) {
          const Complex<Bands> ripple{ripple_of(whole), ripple_of(half)};
          store_block(ripple, ripples + i * kBlockSize);
          sums[2] = hn::Add(pinned_vector(sums[2]), power_of(ripple));
          // The blocks lie far apart.
          __builtin_prefetch(out + places_[i * kBlocksABand + first / kBlock + 2], 1, 2);
        }
      }
      count(sums, static_cast<int>(first), lane, totals);
      if constexpr (kRipple)
        store_ripple(ripples, places_ + lane * kBlocksABand + first / kBlock, out);
    }
    const int highest = highest_lane(du, peak);
    const float calm = kPowerUnit * highest_calm_power();
    if (highest * kBlock > 65535) totals = totals_bin_by_bin(lane);
    if (kRipple && static_cast<float>(highest) > calm) count_tones(lane, static_cast<int>(calm));
    survey_.peak = HWY_MAX(survey_.peak, highest);
    for (const int half : {0, 1}) {
      survey_.totals[half] += std::reduce(totals[half].begin(), totals[half].end());
    }
    if (kRipple) survey_.ripple_energy += std::reduce(totals[2].begin(), totals[2].end());
  }

  // Beside a high peak, a sum of sixteen could wrap round.
  HWY_NOINLINE Totals totals_bin_by_bin(int lane) const {
    Totals totals{};
    for (int bin = 0; bin < kKept; ++bin) {
      const auto whole = power_at(2 * bin, lane);
      const auto half = power_at(2 * bin + 1, lane);
      count({whole, half, power_of<Bands>({ripple_of(whole), ripple_of(half)})}, bin, lane, totals);
    }
    return totals;
  }

  HWY_NOINLINE void count_tones(int lane, int calm) {
    const Powers du;
    for (int bin = 0; bin < kKept; ++bin) {
      const auto whole = power_at(2 * bin, lane);
      const auto half = power_at(2 * bin + 1, lane);
      const auto high = at_least(du, hn::Max(whole, half), hn::Set(du, HWY_MIN(calm + 1, 65535)));
      for (LaneMask bands = bits_of(du, high); bands != 0; bands &= bands - 1) {
        const int band = __builtin_ctz(bands);
        if (lane + band >= bands_that_have(bin)) break;
        for (const auto& power : {whole, half}) {
          const double ripple = hn::ExtractLane(ripple_of(power), band);
          survey_.ripple_of_tones += ripple * ripple / 32768;
        }
      }
    }
  }

  HWY_INLINE void find_windows(int lane) {
    const Powers d;
    static_assert(kEndWeight == 0.25F);
    for (int i = 0; i < kOverhang; ++i) {
      for (const int bin : {i - kOverhang, kKept + i}) {
        store_quarter(power_at(2 * bin, lane), power_at(2 * bin + 1, lane), bin);
      }
    }
    const auto quarter = [&](int bin) HWY_ATTR { return hn::Load(d, quarters_at(bin)); };
    const auto bar = hn::Set(d, std::clamp((wants_.least_energy - kMostLost) / 4, 0, 65535));
    auto inner = hn::Zero(d);
    for (int i = 0; i < kWindowBins - 2; ++i) inner = hn::Add(inner, quarter(i - kOverhang));
    // A branch here would often be mispredicted. Each sum takes the place of its first quarter.
    int bright[kKept];
    std::size_t count = 0;
#pragma GCC unroll 4
    for (int bin = -kOverhang; bin < kKept - kOverhang; ++bin) {
      inner = hn::Add(inner, hn::Sub(quarter(bin + kWindowBins - 2), quarter(bin)));
      const auto ends = hn::Add(quarter(bin), quarter(bin + kWindowBins - 1));
      const auto sum = hn::Add(inner, hn::ShiftRight<2>(ends));
      hn::Store(sum, d, quarters_at(bin));
      bright[count] = bin;
      count += hn::AllFalse(d, at_least(d, sum, bar)) ? 0 : 1;
    }
    for (const int bin : std::span(bright, count))
      list_windows(bits_of(d, at_least(d, quarter(bin), bar)) << lane, bin, lane);
  }

  HWY_INLINE void list_windows(LaneMask bands, int bin, int lane) {
    bands &= (LaneMask{1} << bands_that_have(bin + kOverhang)) - 1;
    for (; bands != 0; bands &= bands - 1) {
      if (survey_.windows.size() == wants_.most_windows) {
        survey_.has_all_windows = false;
        return;
      }
      const int band = __builtin_ctz(bands);
      BrightWindow& window = survey_.windows.emplace_back();
      window.first_bin = (first_bin_ + band * kKept + bin) & (survey_.layout.length() - 1);
      window.energy = 4 * quarters_at(bin)[band - lane] + kMostLost;
      const std::int16_t* const of_band = pinned_pointer(column_ + band);
      const std::uint16_t* const rows = pinned_pointer(rows_ + 2 * bin);
      for (int j = 0; j < kSpikeTaps.count; ++j) {
        const std::int16_t* value = of_band + rows[j];
        window.bins[2 * j] = value[0];
        window.bins[2 * j + 1] = value[kBlock];
      }
    }
  }

  // Blocks past the end of the spectrum go to a spare one.
  HWY_INLINE void place_ripple() {
    const Columns layout = survey_.layout;
    for (int i = 0; i < std::ssize(places_); ++i) {
      const int bin = first_bin_ + i * kBlock;
      places_[i] =
          static_cast<std::uint32_t>(bin < layout.length() ? layout.offset_of(bin) : layout.size());
    }
  }

  // Of sixteen bins, band by band.
  static HWY_INLINE void store_ripple(const std::int16_t* ripples, const std::uint32_t* places,
                                      std::int16_t* out) {
    for (int bin = 0; bin < kBlock; bin += kSide) {
      for (int part = 0; part < kBlockSize; part += kBlock) {
        transpose_square([&](int i) { return ripples + (bin + i) * kBlockSize + part; },
                         [&](int i) { return out + part + bin + places[i * kBlocksABand]; });
      }
    }
  }

  // In the survey's ripple, of the column's blocks in order. The last are only prefetched.
  std::uint32_t places_[kKept + kBlock];
  HWY_ALIGN std::uint16_t quarters_[(kKept + 2 * kOverhang) * kSide];  // of a bin's two powers
  const std::int16_t* const column_;
  const std::uint16_t* const rows_;  // from the first that is kept
  const int first_bin_;
  const SurveyWants wants_;
  RungSurvey& survey_;
};

}  // namespace starsieve::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
