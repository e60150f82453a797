#include "tools/report/detection.h"

#include <algorithm>

#include "tools/report/strength.h"

namespace starsieve::report {

Detection::Detection(const Signal& signal, const Recording& recording)
    : kind(signal.kind),
      time(recording.seconds_to(signal.time)),
      span(signal.fft_len / recording.sample_rate),
      freq(signal.detection_freq),
      rate(signal.chirp_rate),
      bin(1 / span),
      power(signal.peak_power),
      terms(1),
      repeat(kind == Kind::autocorr ? signal.delay : signal.period),
      strength(strength_of(signal, recording)) {
  if (kind == Kind::gaussian) {
    span = std::max(span, 3 * signal.sigma * recording.duration / recording.gauss_points);
    terms = span * bin;
    if (signal.mean_power > 1e-6) power /= signal.mean_power;
  } else if (kind == Kind::pulse) {
    span = std::max(span, recording.segment_time);
    terms = folded_terms(signal);
  } else if (kind == Kind::triplet) {
    span += 2 * std::max(signal.period, 0.0);
    terms = 3;
  }
}

}  // namespace starsieve::report
