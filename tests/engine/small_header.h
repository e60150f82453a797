// Headers whose searches take milliseconds.
#pragma once

#include <algorithm>
#include <cstdint>

#include "engine/plan/plan.h"
#include "engine/synth/headers.h"

namespace starsieve {

// Production thresholds for any number of samples: the given lengths, at rate 0 alone.
inline WorkunitHeader small_header(synth::Motion motion, std::int64_t samples,
                                   std::int64_t lengths) {
  WorkunitHeader header = synth::make_header(motion, std::max(samples, kFewestSamples));
  header.sample_rate *= static_cast<double>(samples) / static_cast<double>(header.nsamples);
  header.nsamples = samples;
  header.analysis.analysis_fft_lengths = lengths;
  header.analysis.chirps = {{0, lengths}};
  header.analysis.autocorr_fftlen = 0;
  header.analysis.pulse_fft_max = samples;
  header.analysis.max_signals = 1'000'000;
  return header;
}

// Gives one length that many rates on each side of 0.
inline void add_rates(WorkunitHeader& header, int length, int rates) {
  WorkunitHeader alone = header;
  alone.analysis.analysis_fft_lengths = length;
  const double spacing = make_schedule(alone, Quantities(alone)).chirp_unit;
  header.analysis.chirps.push_back({(rates + 0.5) * spacing, length});
}

}  // namespace starsieve
