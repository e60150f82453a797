// A drifting tone in a workunit's samples: adding one, and measuring what is there.
#pragma once

#include <complex>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/base/workunit_header.h"

namespace starsieve::synth {

// exp(-2πi·(offset·t + drift·t²/2)), where t is 0 at the workunit's first sample.
struct Tone {
  double sample_rate = 0;  // Hz
  double offset = 0;       // Hz above `base`
  double drift = 0;        // Hz/s

  std::complex<double> at(std::int64_t sample) const;
};

// In these, `samples` is any stretch of the workunit, and `first` the index of its first sample.

// In noise of power 1, a tone of amplitude a stands a²·N above the mean of a spectrum of length N.
void add_tone(const Tone& tone, double amplitude, std::span<Sample> samples,
              std::int64_t first = 0);

// Multiplies the samples by the tone.
void mix_tone(const Tone& tone, std::span<Sample> samples, std::int64_t first = 0);

// For each run of `length` samples, the sum of sample × the tone's conjugate: the series of the
// tone's bin, before its power is taken.
std::vector<std::complex<double>> measure_tone(const Tone& tone, int length,
                                               std::span<const Sample> samples,
                                               std::int64_t first = 0);

}  // namespace starsieve::synth
