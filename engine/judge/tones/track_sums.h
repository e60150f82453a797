// The sums that TonePlan defines, in double precision.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "engine/base/fft.h"
#include "engine/base/run_control.h"
#include "engine/base/search_state.h"
#include "engine/base/thread_pool.h"
#include "engine/judge/kernels/vector_spectra.h"
#include "engine/screen/tone_screen.h"

namespace starsieve::tones {

class TrackSums {
 public:
  // The arguments outlive it. `fft` can do the plan's length.
  TrackSums(const ToneInput& input, const Fft& fft, ThreadPool& pool, const RunControl& control);

  // The highest track in each of these cells of one rate; of equal ones, the first to start.
  std::vector<TrackSum> highest(int rate, std::span<const std::uint32_t> cells);

 private:
  // One thread's.
  struct Room {
    VectorSpectra vectors;
    std::array<SplitComplex, 2> halves;
  };

  void compute_spectrum(int rate, int t, Room& room);

  const ToneInput& input_;
  ThreadPool& pool_;
  const RunControl& control_;
  SplitComplex half_bin_turns_;
  SplitComplex chirp_;  // of the rate in hand, over one spectrum
  std::vector<Room> rooms_;
  std::vector<double> waterfall_;
};

}  // namespace starsieve::tones
