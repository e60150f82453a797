// What the tests of the CUDA screen share: small searches, and running one to its end.
#pragma once

#include <cstdint>
#include <limits>
#include <map>
#include <numbers>
#include <string>
#include <vector>

#include "cuda/kernels/sharing_kernels.h"
#include "engine/search/search.h"
#include "engine/synth/headers.h"
#include "engine/synth/noise.h"
#include "tests/engine/lent_screen.h"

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

// Two lengths without series, the longer with autocorrelations, at 24 rates to a rung.
inline WorkunitHeader climbing_header(int rates) {
  WorkunitHeader header = unchirped(synth::Motion::tracking, 16384, 2048 + 4096);
  header.analysis.pulse_fft_max = 0;
  header.analysis.autocorr_fftlen = 4096;
  add_chirps(header, rates);
  return header;
}

// One length with series of 64 values, at 12 rates to a group.
inline WorkunitHeader sharing_header(synth::Motion motion, int rates) {
  WorkunitHeader header = unchirped(motion, 64 * kShortestShared, kShortestShared);
  const double seconds = kShortestShared / header.sample_rate;
  const double widest_group = 4 / std::numbers::pi / (seconds * seconds);  // Hz/s
  header.analysis.chirp_resolution *= widest_group / 11.1 / SearchPlan(header).schedule.chirp_unit;
  add_chirps(header, rates);
  header.analysis.chirps.front().chirp_limit *= 1 + 1e-9;
  return header;
}

// Bars that leave only what is reported.
inline Batch whole_schedule(const SearchInput& input) {
  const AnalysisSettings& settings = input.plan.header.analysis;
  return {0,
          input.plan.schedule.steps.size(),
          {static_cast<float>(settings.spike_thresh), static_cast<float>(settings.autocorr_thresh),
           1, std::numeric_limits<float>::infinity(), true},
          {}};
}

// The screen has to time its stages.
inline std::map<std::string, std::uint64_t> stage_uses(const Screen& screen) {
  std::map<std::string, std::uint64_t> uses;
  for (const StageTime& time : screen.stage_times()) uses[time.stage] = time.uses;
  return uses;
}

struct Search {
  // Goes on from `state`, which is left as the last batch made it, even if the search throws.
  void run(const SearchInput& input, Screen& screen) {
    const auto on_batch = [&](std::span<const Signal> reported, const SearchState& next) {
      signals.insert(signals.end(), reported.begin(), reported.end());
      state = next;
    };
    search(input, {.screen = lend(screen), .start = state, .on_batch = on_batch, .stats = &stats});
  }

  std::vector<Signal> signals;
  SearchState state;
  SearchStats stats;
};

}  // namespace starsieve::gpu
