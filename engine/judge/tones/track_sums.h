// The sums that TonePlan defines, in plain double precision.
#pragma once

#include <span>
#include <vector>

#include "engine/base/fft.h"
#include "engine/base/run_control.h"
#include "engine/base/search_state.h"
#include "engine/base/thread_pool.h"
#include "engine/screen/tone_screen.h"

namespace starsieve::tones {

class TrackSums {
 public:
  // The arguments outlive it. `fft` can do the plan's length.
  TrackSums(const ToneInput& input, const Fft& fft, ThreadPool& pool, const RunControl& control);

  // The highest track in each of these cells of one rate; of equal ones, the first to start.
  std::vector<TrackSum> highest(int rate, std::span<const std::uint32_t> cells);

 private:
  void compute_spectrum(int rate, int t);

  const ToneInput& input_;
  const Fft& fft_;
  ThreadPool& pool_;
  const RunControl& control_;
  SplitComplex half_bin_turns_;
  SplitComplex chirp_;  // of the rate in hand, over one spectrum
  std::vector<double> waterfall_;
};

}  // namespace starsieve::tones
