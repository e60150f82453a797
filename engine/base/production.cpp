#include "engine/base/production.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

namespace starsieve {

AnalysisSettings production_settings() {
  return {.spike_thresh = 24,
          .spikes_per_spectrum = 1,
          .autocorr_thresh = 17.8,
          .autocorr_per_spectrum = 1,
          .autocorr_fftlen = 131072,
          .autocorr_min_delay_bins = 0,
          .gauss_null_chi_sq_thresh = 2.25570726,
          .gauss_chi_sq_thresh = 1.42,
          .gauss_power_thresh = 3,
          .gauss_peak_power_thresh = 3.2,
          .gauss_pot_length = 64,
          .pulse_thresh = 20.0673542,
          .pulse_display_thresh = 0.5,
          .pulse_max = 40960,
          .pulse_min = 16,
          .pulse_fft_max = 8192,
          .pulse_pot_length = 256,
          .pulse_beams = 1,
          .triplet_thresh = 9.06738091,
          .triplet_max = 131072,
          .triplet_min = 16,
          .pot_overlap_factor = 0.5,
          .pot_t_offset = 1,
          .pot_min_slew = 0.0021,
          .pot_max_slew = 0.0105,
          .chirp_resolution = 0.1665,
          .analysis_fft_lengths = 262136,
          .chirps = {{30, 262136}, {100, 65528}},
          .bsmooth_boxcar_length = 8192,
          .bsmooth_chunk_size = 32768,
          .max_signals = 30};
}

AnalysisSettings settings_for(std::int64_t nsamples) {
  if (nsamples < kFewestSamples) {
    throw InputError(
        fmt::format("a workunit needs at least {} samples, not {}", kFewestSamples, nsamples));
  }
  const auto whole = static_cast<std::int64_t>(std::bit_floor<std::uint64_t>(nsamples));
  const std::int64_t shrink = std::max<std::int64_t>(kProductionSamples / whole, 1);
  const auto shorter = [&](std::int64_t lengths) { return lengths & (lengths / shrink); };

  AnalysisSettings settings = production_settings();
  settings.analysis_fft_lengths = shorter(settings.analysis_fft_lengths);
  for (ChirpRange& range : settings.chirps) range.fft_len_flags = shorter(range.fft_len_flags);
  settings.autocorr_fftlen /= shrink;
  settings.pulse_fft_max /= shrink;
  // A mean of very few bins is noisy enough to raise false spikes.
  settings.bsmooth_chunk_size = std::max(settings.bsmooth_chunk_size / shrink, kFewestSamples);
  settings.bsmooth_boxcar_length = settings.bsmooth_chunk_size / 4;
  return settings;
}

}  // namespace starsieve
