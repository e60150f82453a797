#include "sources/hit.h"

#include <algorithm>

#include "sources/strength.h"

namespace starsieve::sources {

Hit::Hit(const Signal& signal, const Observation& observation)
    : kind(signal.kind),
      time(observation.seconds_to(signal.time)),
      span(signal.fft_len / observation.sample_rate),
      freq(signal.detection_freq),
      rate(signal.chirp_rate),
      bin(1 / span),
      power(signal.peak_power),
      terms(1),
      repeat(kind == Kind::autocorr ? signal.delay : signal.period),
      width(signal.width),
      strength(strength_of(signal, observation)) {
  if (kind == Kind::gaussian) {
    span = std::max(span, 3 * signal.sigma * observation.duration / observation.gauss_points);
    terms = span * bin;
    if (signal.mean_power > 1e-6) power /= signal.mean_power;
  } else if (kind == Kind::pulse) {
    span = std::max(span, observation.segment_time);
    terms = folded_terms(signal);
  } else if (kind == Kind::triplet) {
    span += 2 * std::max(signal.period, 0.0);
    terms = 3;
  } else if (kind == Kind::tone) {
    span = signal.duration;
    terms = std::max(span * bin, 1.0);
    power = signal.snr / bin;
  }
}

}  // namespace starsieve::sources
