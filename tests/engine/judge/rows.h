// Hand-made rows, and somewhere for a finder to put what it finds in them.
#pragma once

#include <cmath>
#include <vector>

#include "engine/judge/finders.h"
#include "engine/synth/noise.h"

namespace starsieve {

// The first step of a header's search.
struct FirstStep {
  explicit FirstStep(const WorkunitHeader& header, const SearchState& state = {})
      : plan(header), findings(plan, 0, state) {}

  std::vector<Signal> reported() const {
    std::vector<Signal> signals;
    for (const Detection& detection : findings.detections) {
      if (detection.reported) signals.push_back(detection.signal);
    }
    return signals;
  }

  // In spectra from the start. A Julian day holds it to 40 µs.
  double position_of(const Signal& signal) const {
    return (signal.time - plan.header.time_recorded_jd) * 86400 / findings.spectrum_seconds;
  }

  SearchPlan plan;
  StepFindings findings;
};

// Powers of noise, with a mean of 1.
inline std::vector<double> noise_row(int count, std::uint64_t seed) {
  synth::Random random(seed);
  std::vector<double> row(count);
  for (double& power : row) power = -std::log(1 - random.uniform());
  return row;
}

}  // namespace starsieve
