// The kernels of the tone screen. A pass is a run of neighbouring places in the order of rates.
#pragma once

#include <cuda_runtime_api.h>

#include <cstdint>

namespace starsieve::gpu {

inline constexpr int kMostPassRates = 16;

struct TonePass {
  int rates;
  int log2_length;
  int spectra;
  int polarisations;
  int tree_rows;
  int cells;
  std::uint64_t quadratics[kMostPassRates];
  int first_starts[kMostPassRates];
  cudaStream_t stream;

  constexpr int length() const { return 1 << log2_length; }
  constexpr int samples() const { return spectra << log2_length; }  // of one polarisation
};

// From [polarisation][t][n] to [rate][polarisation][t][2][n], whose transforms are the even and the
// odd half bins.
cudaError_t launch_dechirp_half_bins(const TonePass& pass, const float2* samples, float2* rows);

// From those transforms to [rate][t][half bin].
cudaError_t launch_half_bin_powers(const TonePass& pass, const float2* rows, float* powers);

// Raises `highest`, which is [rate][cell] and starts as zeros, to each cell's highest sum.
cudaError_t launch_sum_tracks(const TonePass& pass, const float* powers, float* highest);

}  // namespace starsieve::gpu
