// The kernels that make the waterfalls of a group of neighbouring rates from one source, as the
// host sees them. A source is a waterfall at every half bin, laid out as [group][time][half bin].
#pragma once

#include "cuda/kernels/kernels.h"

namespace starsieve::gpu {

inline constexpr int kShortestShared = 256;
inline constexpr int kMostPassGroups = 32;
// Pass::error allows for a bin of so many times the usual power. A source with a higher one makes
// suspects of its whole group.
inline constexpr float kHighestSourcePeak = 36;

struct JobGroup {
  std::uint64_t chirp;  // of the source
  int first_job;        // within the pass
  int jobs;
};

struct PassGroups {
  int count;
  JobGroup groups[kMostPassGroups];
};

// Each row of `padded` is for a transform of twice the length, with the plus sign.
cudaError_t launch_source_dechirp(const Pass& pass, const PassGroups& groups, const float2* samples,
                                  const float* taper, float2* padded);
// `tapered_means` is the mean power that each spectrum of a source has to have.
cudaError_t launch_vet_sources(const Pass& pass, const PassGroups& groups, const float2* sources,
                               const float* tapered_means, RowMeeting* meetings);

struct InterpolationTask {
  const float2* taps;  // ShiftTaps of kWaterfallTaps
  float spike_bar;
  float* power;
};
// Also leaves a ceiling for each step's spikes.
cudaError_t launch_interpolation(const Pass& pass, const PassGroups& groups, const float2* sources,
                                 const InterpolationTask& task);

// For a pass of one step: its interpolated `power` has to lie within the error of its own
// `spectra`.
cudaError_t launch_spot_check(const Pass& pass, const float2* spectra, const float* power);

}  // namespace starsieve::gpu
