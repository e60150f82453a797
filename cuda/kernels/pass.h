// What the host and the kernels hand each other. A pass is some steps of one length, which go
// through each kernel together.
#pragma once

#include <cuda_runtime_api.h>

#include <cstdint>
#include <limits>

#include "engine/plan/margins.h"

namespace starsieve::gpu {

// Kind, as an index. Its own header is too heavy to compile again for every GPU target.
enum Finder : std::uint8_t { kSpike, kAutocorr, kGaussian, kPulse, kTriplet, kFinders };
inline constexpr int kSpectrumFinders = 2;

inline constexpr unsigned kNoProbe = std::numeric_limits<unsigned>::max();
inline constexpr float kInfinity = std::numeric_limits<float>::infinity();
// In place of a measure that single precision cannot give. It outranks every real one.
inline constexpr float kUnmeasured = std::numeric_limits<float>::max();

// So that an index into any buffer of a pass fits an int.
inline constexpr int kMostPassSamples = 1 << 28;
inline constexpr int kMostPassSteps = 1024;
// From this length up, even the launches for one step are spread over a large card.
inline constexpr int kLongLength = 1 << 15;

struct StepJob {
  std::uint64_t chirp;  // turns per sample², in units of 2^-64
  unsigned step;
  unsigned probe_rows[kFinders];
  int first_taps = 0;  // on a shortcut: ShiftTaps::first_entry, from the rate that is transformed
};

// What the kernels have caught the card at.
enum Fault : std::uint8_t {
  kWrongTransform = 1,      // a spectrum did not hold the power of its samples
  kWrongInterpolation = 2,  // a power was not that of the step's own transform
  kWrongSieve = 4,          // a probe's fold did not pass a bar below its score
};

// Starts as zeros.
struct StepOutcome {
  unsigned faults;
  unsigned crowded;                   // a bit for each finder that found the list full
  unsigned probe_measures[kFinders];  // as ordered_bits
  // From a shortcut: the bits of a score that no row exceeds, or 0 if none reaches the bar. A step
  // that is a suspect whatever the bars has an infinite one for spikes.
  int ceilings[kSpectrumFinders];
  unsigned taken_job;  // if a suspect has taken this spare job, its own job plus 1
};

// What a kernel has to say about a row.
struct Finding {
  bool may_report = true;
  float ceiling = kInfinity;
  float measure = kUnmeasured;
  // The one fold that it is about, unless p is 0.
  int segment = 0;
  int p = 0;
  // The search's first Gaussian fit is made by laxer rules. Until then, these say that the series
  // surely makes a fit, and that it matters only if no earlier one has.
  bool makes_a_fit = false;
  bool only_as_first_fit = false;
};

struct Nomination {
  unsigned step;
  unsigned row;
  Finder finder;
  Finding finding;
};

// One for a batch. Starts as zeros.
struct BatchTotals {
  unsigned long long nominated;  // counts on when the list is full
  int bars[kFinders];            // the bits of scores, never negative, that some row surely reaches
};

inline constexpr unsigned kMostNominations = 1 << 18;

struct Pass {
  int steps;
  int log2_length;
  int spectra;  // of one step
  bool probed;
  PowerError error;  // none, unless the powers are interpolated
  // The mean power of each spectrum, which no chirp changes. Powers average 1 over a step.
  const float* spectrum_means;
  const StepJob* jobs;
  StepOutcome* outcomes;  // one for each job
  BatchTotals* totals;
  Nomination* nominations;
  cudaStream_t stream;

  constexpr bool is_rough() const { return error.amplitude > 0; }
  constexpr int length() const { return 1 << log2_length; }
  constexpr int step_samples() const { return spectra << log2_length; }
};

// Maps a float's bits to an unsigned that sorts as the float does and is never 0, and back.
constexpr unsigned ordered_bits(unsigned bits) { return bits >> 31 ? ~bits : bits | 1U << 31; }
constexpr unsigned float_bits(unsigned key) { return key >> 31 ? key & ~(1U << 31) : ~key; }

template <typename T>
constexpr T divide_up(T count, T each) {
  return (count + each - 1) / each;
}

}  // namespace starsieve::gpu
