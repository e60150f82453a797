// The waterfalls of the tone screen, on either side of cuFFT.
#include "cuda/kernels/tone_kernels.h"
#include "cuda/kernels/turn.cuh"
#include "engine/plan/tone_plan.h"

namespace starsieve::gpu {
namespace {

// A thread owns one sample of one polarisation, at one rate.
__global__ void dechirp_half_bins(TonePass pass, float gain, const float2* __restrict__ samples,
                                  float2* __restrict__ rows) {
  const int sample = thread_in_grid();
  const int polarisation = blockIdx.y;
  const int rate = blockIdx.z;
  const int place = sample & (pass.length() - 1);
  const float2 value = samples[polarisation * pass.samples() + sample];
  const std::uint64_t n = sample;
  const std::uint64_t chirp = pass.quadratics[rate] * n * n;
  const std::uint64_t half_bin = static_cast<std::uint64_t>(place) << (63 - pass.log2_length);

  const int spectrum_start =
      (rate * pass.polarisations + polarisation) * pass.samples() + sample - place;
  float2* even = rows + 2 * spectrum_start + place;
  even[0] = turn(gain * value.x, gain * value.y, chirp, 1);
  even[pass.length()] = turn(gain * value.x, gain * value.y, chirp + half_bin, 1);
}

// A thread owns one bin of one spectrum, and writes its two half bins.
__global__ void half_bin_powers(TonePass pass, const float2* __restrict__ rows,
                                float2* __restrict__ powers) {
  const int value = thread_in_grid();
  const int rate = blockIdx.y;
  const int bin = value & (pass.length() - 1);
  float2 power = {0, 0};
  for (int polarisation = 0; polarisation < pass.polarisations; ++polarisation) {
    const int spectrum_start =
        (rate * pass.polarisations + polarisation) * pass.samples() + value - bin;
    const float2 even = rows[2 * spectrum_start + bin];
    const float2 odd = rows[2 * spectrum_start + pass.length() + bin];
    power.x += even.x * even.x + even.y * even.y;
    power.y += odd.x * odd.x + odd.y * odd.y;
  }
  powers[rate * pass.samples() + value] = power;
}

static_assert(kShortestToneFft % kBlock == 0, "the kernels take every block to be full");

}  // namespace

cudaError_t launch_dechirp_half_bins(const TonePass& pass, const float2* samples, float2* rows) {
  const dim3 grid(pass.samples() / kBlock, pass.polarisations, pass.rates);
  const float gain = 1 / sqrtf(static_cast<float>(pass.length()));
  return launch(dechirp_half_bins, {grid, kBlock, 0, pass.stream}, pass, gain, samples, rows);
}

cudaError_t launch_half_bin_powers(const TonePass& pass, const float2* rows, float* powers) {
  const dim3 grid(pass.samples() / kBlock, pass.rates);
  return launch(half_bin_powers, {grid, kBlock, 0, pass.stream}, pass, rows,
                reinterpret_cast<float2*>(powers));
}

}  // namespace starsieve::gpu
