// Surveys one column of sub-bands. Highway includes this once for each target.
#if defined(STARSIEVE_RUNG_SURVEY_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef STARSIEVE_RUNG_SURVEY_INL_H
#undef STARSIEVE_RUNG_SURVEY_INL_H
#else
#define STARSIEVE_RUNG_SURVEY_INL_H
#endif

#include <algorithm>
#include <numeric>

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
    if (wants_.ripple) place_ripple();
    for (int lane = 0; lane < kBlock; lane += kSide) {
      if (wants_.ripple) {
        if (!take_powers<kBlock, true>(lane)) take_powers<1, true>(lane);
      } else {
        if (!take_powers<kBlock, false>(lane)) take_powers<1, false>(lane);
      }
      if (wants_.least_energy != SurveyWants::kNoWindows) find_windows(lane);
    }
    if (wants_.ripple) store_ripple();
  }

 private:
  using Powers = hn::RebindToUnsigned<Bands>;
  static constexpr int kSide = kLanes<Bands>;
  static constexpr int kKept = SubBandPlan::kKeptBins;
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

  // Adds up `kTogether` bins at a time in 16 bits. Beside a high peak, such a sum could wrap round,
  // and then it counts nothing and returns false.
  template <int kTogether, bool kRipple>
  HWY_INLINE bool take_powers(int lane) {
    const Bands d;
    const Powers du;
    const auto ripple_of = [&](hn::Vec<Powers> power) HWY_ATTR {
      const auto excess = hn::Sub(hn::BitCast(d, power), hn::Set(d, kPowerUnit));
      return hn::Add(excess, excess);
    };
    const std::int16_t* const ripple_out = survey_.ripple.data();
    std::array<std::array<float, kSide>, 3> totals{};
    auto peak = hn::Zero(du);
    for (std::ptrdiff_t first = 0; first < kKept; first += kTogether) {
      std::array sums{hn::Zero(du), hn::Zero(du), hn::Zero(du)};
#pragma GCC unroll 16
      for (int i = 0; i < kTogether; ++i) {
        const std::ptrdiff_t bin = first + i;
        const auto whole = power_at(2 * bin, lane);
        const auto half = power_at(2 * bin + 1, lane);
        store_quarter(whole, half, bin);
        peak = hn::Max(pinned_vector(peak), hn::Max(whole, half));
        sums[0] = hn::Add(pinned_vector(sums[0]), whole);
        sums[1] = hn::Add(pinned_vector(sums[1]), half);
        if constexpr (kRipple) {
          const Complex<Bands> ripple{ripple_of(whole), ripple_of(half)};
          store_block(ripple, ripple_ + bin * kBlockSize + lane);
          sums[2] = hn::Add(pinned_vector(sums[2]), power_of(ripple));
          // The blocks lie far apart, and a column has as many as a band has bins.
          __builtin_prefetch(ripple_out + places_[bin], 1, 2);
        }
      }
      const auto counted = hn::FirstN(du, HWY_MAX(bands_that_have(first) - lane, 0));
      for (int i = 0; i < (kRipple ? 3 : 2); ++i) {
        add_to_totals(du, hn::IfThenElseZero(counted, sums[i]), totals[i].data());
      }
    }
    const int highest = highest_lane(du, peak);
    if (highest * kTogether > 65535) return false;
    survey_.peak = HWY_MAX(survey_.peak, highest);
    for (const int half : {0, 1}) {
      survey_.totals[half] += std::reduce(totals[half].begin(), totals[half].end());
    }
    survey_.ripple_energy += std::reduce(totals[2].begin(), totals[2].end());
    const auto calm = static_cast<int>(kPowerUnit * highest_calm_power());
    if (kRipple && highest > calm) count_tones(lane, 2 * (calm - kPowerUnit));
    return true;
  }

  HWY_NOINLINE void count_tones(int lane, int calm_ripple) {
    const Bands d;
    for (int bin = 0; bin < kKept; ++bin) {
      const std::int16_t* block = ripple_ + bin * kBlockSize + lane;
      const auto ripple = load_block(d, block);
      const auto high = hn::Gt(hn::Max(ripple.re, ripple.im), hn::Set(d, calm_ripple));
      for (LaneMask bands = bits_of(d, high); bands != 0; bands &= bands - 1) {
        const int band = __builtin_ctz(bands);
        if (lane + band >= bands_that_have(bin)) break;
        const double whole = block[band];
        const double half = block[band + kBlock];
        survey_.ripple_of_tones += (whole * whole + half * half) / 32768;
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
#pragma GCC unroll 4
    for (int bin = -kOverhang; bin < kKept - kOverhang; ++bin) {
      inner = hn::Add(inner, hn::Sub(quarter(bin + kWindowBins - 2), quarter(bin)));
      const auto ends = hn::Add(quarter(bin), quarter(bin + kWindowBins - 1));
      const auto sum = hn::Add(inner, hn::ShiftRight<2>(ends));
      const auto bright = at_least(d, sum, bar);
      if (HWY_LIKELY(hn::AllFalse(d, bright))) continue;
      hn::Store(sum, d, sums_ + lane);
      list_windows(bits_of(d, bright) << lane, bin);
    }
  }

  HWY_NOINLINE void list_windows(LaneMask bands, int bin) {
    bands &= (LaneMask{1} << bands_that_have(bin + kOverhang)) - 1;
    for (; bands != 0; bands &= bands - 1) {
      if (survey_.windows.size() == wants_.most_windows) {
        survey_.has_all_windows = false;
        return;
      }
      const int band = __builtin_ctz(bands);
      BrightWindow& window = survey_.windows.emplace_back();
      window.first_bin = (first_bin_ + band * kKept + bin) & (survey_.layout.length() - 1);
      window.energy = 4 * sums_[band] + kMostLost;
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
    const auto width = static_cast<std::uint32_t>(layout.width);
    const int width_bits = __builtin_ctz(width);
    for (std::uint32_t i = 0; i < kKept; ++i) {
      const std::uint32_t bin = first_bin_ + i * kBlock;
      const std::uint32_t block = (bin & (width - 1)) / kBlock * layout.rows + (bin >> width_bits);
      places_[i] = bin < width * layout.rows ? block * kBlockSize : 2 * width * layout.rows;
    }
  }

  HWY_INLINE void store_ripple() {
    std::int16_t* const out = survey_.ripple.data();
    for (int bin = 0; bin < kKept; bin += kSide) {
      for (int band = 0; band < kBlock; band += kSide) {
        const std::uint32_t* places = places_ + (band * kKept + bin) / kBlock;
        for (int part = 0; part < kBlockSize; part += kBlock) {
          const std::int16_t* from = ripple_ + bin * kBlockSize + part + band;
          std::int16_t* to = out + part + bin % kBlock;
          transpose_square([&](int i) { return from + i * kBlockSize; },
                           [&](int i) { return to + places[i * (kKept / kBlock)]; });
        }
      }
    }
  }

  std::uint32_t places_[kKept];  // in the survey's ripple, of the column's blocks in order
  HWY_ALIGN std::int16_t ripple_[kKept * kBlockSize];
  HWY_ALIGN std::uint16_t quarters_[(kKept + 2 * kOverhang) * kSide];  // of a bin's two powers
  HWY_ALIGN std::uint16_t sums_[kBlock];
  const std::int16_t* const column_;
  const std::uint16_t* const rows_;  // from the first that is kept
  const int first_bin_;
  const SurveyWants wants_;
  RungSurvey& survey_;
};

}  // namespace starsieve::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
