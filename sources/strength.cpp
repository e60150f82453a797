#include "sources/strength.h"

#include <algorithm>
#include <cmath>

namespace starsieve::sources {
namespace {

// -ln of the chance that the mean of `terms` noise powers is `excess` above 1 (Chernoff's bound).
double surprise(double terms, double excess) {
  return excess > 0 ? terms * (excess - std::log1p(excess)) : 0;
}

// ln of how much more rarely noise gives this signal than one at the threshold.
double odds_above_threshold(const Signal& signal, const Observation& observation) {
  switch (signal.kind) {
    case Kind::spike:
      return signal.peak_power - observation.spike_thresh;
    case Kind::autocorr:  // in noise, 2.5 · peak_power is a squared normal deviate
      return 1.25 * (signal.peak_power - observation.autocorr_thresh);
    case Kind::tone: {
      const double terms = std::max(signal.mean_power, 1.0);
      return surprise(terms, signal.peak_power / terms - 1) -
             surprise(terms, signal.thresh / terms - 1);
    }
    case Kind::blank:
      break;
    case Kind::triplet:
      return signal.peak_power - observation.triplet_thresh;
    case Kind::gaussian: {
      const double terms = observation.gauss_points / 2;
      return surprise(terms, signal.null_chisqr - 1) -
             surprise(terms, observation.null_chi_sq_thresh - 1);
    }
    case Kind::pulse: {
      const double terms = folded_terms(signal);
      return surprise(terms, signal.snr / std::sqrt(terms)) -
             surprise(terms, signal.thresh / std::sqrt(terms));
    }
  }
  return 0;
}

}  // namespace

double strength_of(const Signal& signal, const Observation& observation) {
  return std::max(1 + odds_above_threshold(signal, observation) / observation.spike_thresh, 0.0);
}

double folded_terms(const Signal& pulse) {
  if (pulse.peak_power <= 0) return 1;
  return std::clamp(std::pow(pulse.snr / pulse.peak_power, 2), 1.0, 1e9);
}

}  // namespace starsieve::sources
