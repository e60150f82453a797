// Adds a signal of any of the five kinds to generated or recorded samples.
//
//   const SearchPlan plan(synth::make_header(synth::Motion::drifting));
//   auto samples = synth::make_noise(plan.header.nsamples, seed);
//   synth::inject(plan, {.kind = Kind::spike, .power = 30, .offset = 1000}, samples);
#pragma once

#include <optional>
#include <span>

#include "engine/base/signal.h"
#include "engine/base/workunit_header.h"
#include "engine/plan/plan.h"

namespace starsieve::synth {

struct Injection {
  Kind kind = Kind::spike;
  // The `peak_power` that the finder will measure, in the nearest bin of length `fft_len` at chirp
  // rate `drift`; for a Gaussian, `peak_power` / `mean_power`. The amplitude is fitted to the noise
  // that is really there, so only flattening moves it: by about 1 / sqrt(bsmooth_boxcar_length).
  double power = 0;
  int fft_len = 0;                  // 0: a length that suits the kind
  double offset = 0;                // Hz above `base` at the first sample; not for autocorrelations
  double drift = 0;                 // Hz/s; a search only finds it near a rate of its schedule
  std::optional<double> time = {};  // s from the first sample; the middle if not given
  double period = 0;                // s; pulses and triplets. 0: one that suits the length
  double delay = 0;                 // s, as a result gives it; autocorrelations. 0: likewise
  bool steady = false;              // a spike's tone lasts the whole recording, not one spectrum
};

// The injection with its defaults filled in, and its time, period and delay moved to the nearest
// values that the finder can report. Throws InputError if the plan cannot find such a signal.
Injection place(const SearchPlan& plan, const Injection& wanted);

// The `power` above which the finder reports. A Gaussian has to pass its chi-square tests as well.
double threshold_power(const SearchPlan& plan, const Injection& wanted);

// Returns place(plan, wanted). The cost is a pass or two over the samples that the finder looks at:
// one spectrum, one segment, or for a Gaussian all. Signals that share those samples and a bin, or
// that are strong enough to raise a mean, shift each other's power.
Injection inject(const SearchPlan& plan, const Injection& wanted, std::span<Sample> samples);

}  // namespace starsieve::synth
