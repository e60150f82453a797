// A small search with thresholds so low that noise gives signals of all five kinds.
#pragma once

#include "engine/plan/search_input.h"
#include "engine/synth/noise.h"
#include "tests/engine/small_header.h"

namespace starsieve {

inline SearchInput busy_input(std::uint64_t seed, std::int64_t max_signals = 1'000'000) {
  WorkunitHeader header = small_header(synth::Motion::drifting, 4096, 16 | 32);
  AnalysisSettings& settings = header.analysis;
  settings.spike_thresh = 8;
  settings.autocorr_fftlen = 32;
  settings.autocorr_thresh = 5.5;
  settings.gauss_power_thresh = 2;
  settings.gauss_peak_power_thresh = 0.9;
  settings.gauss_null_chi_sq_thresh = 1.2;
  settings.pulse_thresh = 6;
  settings.triplet_thresh = 3.3;
  settings.max_signals = max_signals;
  add_rates(header, 16, 3);
  add_rates(header, 32, 6);
  return {header, synth::make_noise(header.nsamples, seed)};
}

}  // namespace starsieve
