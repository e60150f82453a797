// What the tests of the CUDA screen share: small searches, and running one to its end.
#pragma once

#include <cstdint>
#include <vector>

#include "client/search/search.h"
#include "client/synth/headers.h"
#include "client/synth/noise.h"

namespace starsieve::gpu {

// The given lengths at rate 0 alone, with room for any number of signals.
inline WorkunitHeader unchirped(synth::Motion motion, std::int64_t samples, std::int64_t lengths) {
  WorkunitHeader header = synth::make_header(motion, samples);
  header.analysis.analysis_fft_lengths = lengths;
  header.analysis.chirps = {{0, lengths}};
  header.analysis.pulse_fft_max = samples;
  header.analysis.max_signals = 1'000'000;
  return header;
}

// About `rates` chirp rates on each side of 0, at the length that has the finest.
inline void add_chirps(WorkunitHeader& header, int rates) {
  header.analysis.chirps.front().chirp_limit = rates * SearchPlan(header).schedule.chirp_unit;
}

inline SearchInput noise_input(const WorkunitHeader& header, std::uint64_t seed = 1) {
  return {header, synth::make_noise(header.nsamples, seed)};
}

struct Search : SearchObserver {
  void run(const SearchInput& input, Screen& screen) {
    ThreadPool pool(1);
    run_search(input, screen, pool, RunControl(), *this, state, stats);
  }

  void on_batch(std::span<const Signal> reported, const SearchState& /*state*/) override {
    signals.insert(signals.end(), reported.begin(), reported.end());
  }

  std::vector<Signal> signals;
  SearchState state;
  SearchStats stats;
};

}  // namespace starsieve::gpu
