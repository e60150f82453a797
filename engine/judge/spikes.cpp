// A spike is one bin far above the mean of its spectrum.
#include "engine/judge/finders.h"
#include "engine/judge/peaks.h"

namespace starsieve {

double find_spikes(StepFindings& findings, int t, std::span<const double> spectrum) {
  const PeakRule rule{Kind::spike, 1, findings.settings.spikes_per_spectrum,
                      findings.settings.spike_thresh};
  return find_peaks(findings, t, spectrum, mean_of(spectrum), rule,
                    [&](int bin) { return findings.signal_at(Kind::spike, bin, t); });
}

}  // namespace starsieve
