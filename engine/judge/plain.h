// The judge's arithmetic as the search's rules give it, one value at a time. The kernels in
// kernels/ are tested to have its very bits, and it serves where a row is too short for them.
#pragma once

#include <span>
#include <vector>

#include "engine/base/fft.h"
#include "engine/plan/fold_plan.h"

namespace starsieve {

// Sample n is to be turned by turns · n², where |turns| is at most ½.
struct ChirpedSamples {
  const double* re;
  const double* im;
  double turns;
};

namespace plain {

// In waterfall.cpp. Both take the length of the spectrum from `dechirped`.
void dechirp(const ChirpedSamples& samples, int t, SplitComplex& dechirped);
void power_spectrum(const Fft& fft, SplitComplex& dechirped, double* power);

// In autocorrs.cpp. The first N/2 terms of the DCT-II, squared.
std::vector<double> squared_cosine_transform(std::span<const double> power, const Fft& fft);

// In pulses.cpp. The sums of period p at that depth, in `buffer`.
std::span<double> fold(const double* segment, const FoldFamily& family, int p, int depth,
                       double* buffer);

}  // namespace plain
}  // namespace starsieve
