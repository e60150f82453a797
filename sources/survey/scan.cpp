#include "sources/survey/scan.h"

#include <algorithm>
#include <cmath>

#include "engine/base/gamma.h"

namespace starsieve::survey {

double surprise_needed(std::span<const Scan> scans, double false_alarms) {
  double sums = 0;
  for (const Scan& scan : scans) sums += scan.totals.sums;
  return std::log(std::max(sums / false_alarms, 1.0));
}

double faintest_snr(const Reach& reach, double surprise) {
  constexpr double kShareOnGrid = 0.9;  // of a tone's power, that the nearest track sums
  constexpr int kNewtonSteps = 30;
  if (reach.stretch_seconds <= 0) return 0;
  const double shape = reach.polarisations * reach.stretch_seconds / reach.spectrum_seconds;
  double sum = shape + std::sqrt(2 * shape * surprise) + surprise;  // too high, so it converges
  for (int step = 0; step < kNewtonSteps; ++step) {
    const double log_q = log_gamma_q(shape, sum);
    sum = std::max(sum - (log_q + surprise) / log_gamma_q_slope(shape, sum, log_q), shape);
  }
  return (sum - shape) / (kShareOnGrid * reach.stretch_seconds);
}

}  // namespace starsieve::survey
