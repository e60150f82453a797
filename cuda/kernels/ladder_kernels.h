// The kernels that climb a ladder of coarse rates, as the host sees them. They do not nominate:
// they leave in each step's outcome a ceiling for its spikes and one for its autocorrelations.
#pragma once

#include "cuda/kernels/pass.h"
#include "engine/plan/shortcuts/rate_taps.h"

namespace starsieve::gpu {

// One for each job of a climb. They go up the ladder.
struct LadderStep {
  int rung;                    // the one below
  float rate_taps[kRateTaps];  // for the lags of the rungs from rung - kRungsBelow up
};
inline constexpr int kRungsBelow = kRateTaps / 2 - 1;

// Of one spectrum at one rung, in units of its mean power.
struct RungTotals {
  float power;
  int peak;  // bits of a float
  // Sums of squares. The ripple is the power less its mean.
  float ripple;
  float calm_ripple;  // without the brightest bins
  float edge_ripple;  // weighted by edge_weight
  float transformed;  // the ripple's whole transform
  float lags;         // what the cosine transform holds on average, without its first term
};

// Some spectra at some rungs. Buffers are [spectrum][rung][half bin or lag].
struct Rungs {
  int first;
  int stride;  // 2 if there are no autocorrelations
  int count;
  int first_spectrum;
  int spectra;
  std::uint64_t quadratic;  // of rung 1

  constexpr int rows() const { return count * spectra; }
};

struct ClimbTask {
  Rungs rungs;
  const LadderStep* steps;
  RungTotals* totals;  // one for each row
  float bars[kSpectrumFinders];
  int least_delay;
  const float2* spike_taps;
  float spike_gain;    // the highest window_gain of those
  float loudest_part;  // of any spectrum, over that spectrum's mean
};

// A probe's climb has to show this share of what the plain kernels have measured.
inline constexpr float kProbeShare = 0.9F;

// Each row of `padded` and `ripple` is for a transform of twice the length, with the plus sign.
cudaError_t launch_rung_dechirp(const Pass& pass, const ClimbTask& task, const float2* samples,
                                float2* padded);
// `ripple` may be null.
cudaError_t launch_rung_totals(const Pass& pass, const ClimbTask& task, const float2* half_bins,
                               float2* ripple);
cudaError_t launch_coarse_spikes(const Pass& pass, const ClimbTask& task, const float2* half_bins);
// A row of `lags` has a near and a far lag for each of the first length / 2 terms.
cudaError_t launch_lags(const Pass& pass, const ClimbTask& task, const float2* transformed,
                        float4* lags);

// For the rate halfway between two rungs.
struct MidwayTaps {
  float taps[kRateTaps];
};
cudaError_t launch_coarse_autocorrs(const Pass& pass, const ClimbTask& task,
                                    const MidwayTaps& midway, const float4* lags);

}  // namespace starsieve::gpu
