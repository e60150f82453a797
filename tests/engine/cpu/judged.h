// The judge's values, for the screen's to be compared with.
#pragma once

#include "engine/judge/finders.h"
#include "engine/judge/waterfall.h"

namespace starsieve::cpu {

inline std::vector<double> judged_spectrum(const SearchInput& input, std::uint32_t step, int t) {
  Waterfall waterfall(input);
  waterfall.start_step(input.plan.schedule.steps[step], {});
  const std::span<const double> spectrum = waterfall.spectrum(t);
  return {spectrum.begin(), spectrum.end()};
}

// The highest peak_power of a spike or an autocorrelation.
inline double judged_peak(const SearchInput& input, std::uint32_t step, int t, Kind kind) {
  const std::vector<double> spectrum = judged_spectrum(input, step, t);
  StepFindings findings(input.plan, step, {});
  return kind == Kind::spike ? find_spikes(findings, t, spectrum)
                             : find_autocorrs(findings, t, spectrum, input.fft);
}

}  // namespace starsieve::cpu
