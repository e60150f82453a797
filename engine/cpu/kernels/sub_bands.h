// Takes a half-bin spectrum from one rung of a ladder to another, by short transforms alone.
//
// A few rungs move a frequency by a few bins, so a narrow band of the spectrum can be chirped by
// itself. Each band is transformed back to time once. For each rung it is then chirped and
// transformed again, and its ends, which are spoilt, are left to its neighbours:
//
//     spectrum   |-----------------------------------------|
//     band 0   ..|------------|..                                512 half bins, 384 of them kept
//     band 1                ..|------------|..
//
// A vector lane is a band, and sixteen bands make one column of blocks.
#pragma once

#include <array>

#include "engine/cpu/kernels/fft_plan.h"
#include "engine/cpu/kernels/rung_survey.h"

namespace starsieve::cpu {

struct SubBandPlan {
  static constexpr int kRows = 512;
  static constexpr int kStoredRows = kRows * 3 / 4;  // in time; the chirps leave out the rest
  static constexpr int kSpoiltBins = 32;             // at each end
  static constexpr int kKeptBins = kRows / 2 - 2 * kSpoiltBins;
  static constexpr int kReach = 9;  // in rungs
  // Spectra are scaled by this, in units of 32768. The chirps, which restore the strength, are then
  // under 1/√8, and so both transforms start with room for their first sums.
  static constexpr std::int16_t kShrink = 11621;

  SubBandPlan();

  // By row: re, re, im, im.
  const std::int16_t* chirp(int rungs) const { return &chirps[(rungs + kReach) * 4 * kRows]; }

  ColumnFft<std::int16_t> fft{kRows};
  Buffer<std::int16_t> chirps;
};

// As in a transform, a value that outgrows 16 bits is clipped.
void split_into_bands(const SubBandPlan& plan, const HalfBins& bins, Columns layout,
                      Buffer<std::int16_t>& bands);

// Surveys the spectrum of the samples times exp(iπ · rungs · x²), where x runs from -1 to 1.
void survey_bands(const SubBandPlan& plan, const Buffer<std::int16_t>& bands, int rungs,
                  Columns layout, const SurveyWants& wants, RungSurvey& survey);

// The same for a spectrum that is at hand.
void survey_bins(const HalfBins& bins, Columns layout, const SurveyWants& wants,
                 RungSurvey& survey);

}  // namespace starsieve::cpu
