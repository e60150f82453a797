#include "engine/cpu/kernels/sub_bands.h"

#include <cmath>

#include "engine/base/highway_targets.h"
#include "engine/base/phasor.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/cpu/kernels/sub_bands.cpp"
#include <hwy/foreach_target.h>

#include "engine/cpu/kernels/rung_survey-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starsieve::cpu::HWY_NAMESPACE {

constexpr int kBandRows = SubBandPlan::kRows;
constexpr int kBandColumnSize = kBandRows * kBlockSize;

// Three passes of radix 8. `get` and `put` are as for the first and the last, and `get` gives parts
// under 2^14.
template <bool kPadded, typename Get, typename Put>
HWY_INLINE void transform_bands(const ColumnFft<std::int16_t>& fft, Get get, std::int16_t* work,
                                Put put) {
  twiddled_pass<8, true, false, kPadded>(fft.twiddles.data(), kBandRows, kBandRows, get, work);
  twiddled_pass<8, true, true>(
      fft.inner_twiddles.data(), kBandRows, kBandRows / 8,
      [&](std::size_t at, std::size_t further)
          HWY_ATTR { return load_block(Bands(), work + at + further); },
      work);
  last_pass<8, true>(fft.first_bins, kBandRows, work, put, [](int) {});
}

// Bands are kept in the order in which the first pass reads them: a butterfly's rows together, less
// the padding.
constexpr std::size_t kButterflySpan = kBandColumnSize / 8;
constexpr std::size_t kStoredColumnSize = SubBandPlan::kStoredRows * kBlockSize;
constexpr std::size_t as_read(std::size_t at, std::size_t further) {
  constexpr std::size_t kInputs = kStoredColumnSize / kButterflySpan;
  const std::size_t input = std::min(further / kButterflySpan, kInputs - 1);
  return (at / kBlockSize * kInputs + input) * kBlockSize + at % kBlockSize;
}

template <typename Place>
constexpr RowOffsets offsets_of_rows(Place place) {
  RowOffsets offsets{};
  for (int row = 0; row < kBandRows; ++row) {
    offsets[row] = static_cast<std::uint16_t>(place(row) * kBlockSize);
  }
  return offsets;
}

// Where the last pass leaves a row, if it works in place: at its octal digits in reverse.
constexpr RowOffsets kScrambledRows =
    offsets_of_rows([](int row) { return (row & 7) << 6 | (row & 56) | row >> 6; });
constexpr RowOffsets kReversedRows = offsets_of_rows([](int row) { return kBandRows - 1 - row; });

// Rows are filled from the last, which makes a transform of them an inverse one, but for a turn
// over the rows. The chirps take that out.
HWY_NOINLINE HWY_FLATTEN void cut_bands(const HalfBins& bins, Columns layout, int first,
                                        std::int16_t* column) {
  constexpr int kSide = kLanes<Bands>;
  for (int bin = 0; bin < kBandRows / 2; bin += kSide) {
    for (int band = 0; band < kBlock; band += kSide) {
      std::size_t offsets[kSide];
      for (int i = 0; i < kSide; ++i) {
        const int start = first + (band + i) * SubBandPlan::kKeptBins - SubBandPlan::kSpoiltBins;
        offsets[i] = layout.offset_of((start + bin) & (layout.length() - 1));
        // Neighbouring blocks lie a column apart.
        const std::size_t later =
            layout.offset_of((start + bin + 2 * kBlock) & (layout.length() - 1));
        for (const int half : {0, 1}) __builtin_prefetch(bins[half].data() + later, 0, 2);
      }
      for (int plane = 0; plane < 4; ++plane) {
        const int half = plane / 2;
        const int part = plane % 2 * kBlock;
        const std::int16_t* from = bins[half].data() + part;
        transpose_square([&](int i) { return from + offsets[i]; },
                         column + kReversedRows[2 * bin + half] + part + band, -2 * kBlockSize);
      }
    }
  }
}

HWY_FLATTEN void split_bands(const SubBandPlan& plan, const HalfBins& bins, Columns layout,
                             std::int16_t* bands) {
  HWY_ALIGN std::int16_t work[kBandColumnSize];
  const auto shrink = hn::Set(Bands(), SubBandPlan::kShrink);
  for (int first = 0; first < layout.length(); first += kBinsAColumn, bands += kStoredColumnSize) {
    cut_bands(bins, layout, first, work);
    transform_bands<false>(
        plan.fft,
        [&](std::size_t at, std::size_t further)
            HWY_ATTR { return scaled(load_block(Bands(), work + at + further), shrink); },
        work,
        [&](std::size_t, std::size_t, std::size_t to, std::size_t apart, const auto& y) HWY_ATTR {
          if (!is_padding(static_cast<int>(apart / kButterflySpan)))
            store_block(y, bands + as_read(to, apart));
        });
  }
}

void cut_and_survey(const HalfBins& bins, const SurveyWants& wants, RungSurvey& survey) {
  HWY_ALIGN std::int16_t work[kBandColumnSize];
  for (int first = 0; first < survey.layout.length(); first += kBinsAColumn) {
    cut_bands(bins, survey.layout, first, work);
    ColumnSurvey(work, kReversedRows, first, wants, survey).survey();
  }
}

HWY_FLATTEN void chirp_bands(const SubBandPlan& plan, const std::int16_t* bands,
                             const std::int16_t* chirp, const SurveyWants& wants,
                             RungSurvey& survey) {
  const Bands d;
  HWY_ALIGN std::int16_t work[kBandColumnSize];
  for (int first = 0; first < survey.layout.length();
       first += kBinsAColumn, bands += kStoredColumnSize) {
    const auto chirped = [&](std::size_t at, std::size_t further) HWY_ATTR {
      const std::int16_t* w = chirp + at / kBlockSize * 4 + further / kBlockSize * 4;
      const std::int16_t* from = bands + as_read(at, further);
      __builtin_prefetch(from + kStoredColumnSize, 0, 2);
      return times(pinned(load_block(d, from)), {spread(d, w), spread(d, w + 2)});
    };
    transform_bands<true>(plan.fft, chirped, work,
                          [&](std::size_t from, std::size_t further, std::size_t, std::size_t,
                              const auto& y) HWY_ATTR { store_block(y, work + from + further); });
    ColumnSurvey(work, kScrambledRows, first, wants, survey).survey();
  }
}

}  // namespace starsieve::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starsieve::cpu {

HWY_EXPORT(split_bands);
HWY_EXPORT(cut_and_survey);
HWY_EXPORT(chirp_bands);

namespace {

void start_survey(Columns layout, const SurveyWants& wants, RungSurvey& survey) {
  survey.windows.clear();
  survey = {
      .layout = layout, .windows = std::move(survey.windows), .ripple = std::move(survey.ripple)};
  if (wants.ripple) with_room(survey.ripple, layout.size() + kBlockSize);
}

}  // namespace

// Half bins see the samples and as many zeros. Over the zeros the chirp is free. It fades out
// smoothly, so that it spoils few bins, and is down to 2 % where it is cut off.
SubBandPlan::SubBandPlan() {
  const double size = 32768 / (kShrink / 32768.0 * fft.gain * fft.gain * kRows);
  for (int rungs = -kReach; rungs <= kReach; ++rungs) {
    for (int row = 0; row < kRows; ++row) {
      const double x = std::remainder(4.0 * row / kRows - 1, 4);
      const double beyond = std::max(std::abs(x) - 1, 0.0);
      const double fade = beyond == 0 ? 1 : std::erfc(7 * (beyond - 0.3)) / 2;
      const Phasor w =
          phasor(rungs * (x * x - 3 * beyond * beyond * beyond) / 2 + 1.0 * row / kRows);
      for (const double part : {w.re, w.im}) {
        chirps.insert(chirps.end(), 2, static_cast<std::int16_t>(std::lround(size * fade * part)));
      }
    }
  }
}

void split_into_bands(const SubBandPlan& plan, const HalfBins& bins, Columns layout,
                      Buffer<std::int16_t>& bands) {
  const std::size_t columns =
      (layout.length() - 1) / (kBlock * SubBandPlan::kKeptBins) + 2;  // one is only prefetched
  HWY_DYNAMIC_DISPATCH(split_bands)
  (plan, bins, layout, with_room(bands, columns * SubBandPlan::kStoredRows * kBlockSize));
}

void survey_bands(const SubBandPlan& plan, const Buffer<std::int16_t>& bands, int rungs,
                  Columns layout, const SurveyWants& wants, RungSurvey& survey) {
  start_survey(layout, wants, survey);
  HWY_DYNAMIC_DISPATCH(chirp_bands)(plan, bands.data(), plan.chirp(rungs), wants, survey);
}

void survey_bins(const HalfBins& bins, Columns layout, const SurveyWants& wants,
                 RungSurvey& survey) {
  start_survey(layout, wants, survey);
  HWY_DYNAMIC_DISPATCH(cut_and_survey)(bins, wants, survey);
}

}  // namespace starsieve::cpu
#endif
