#include "sources/observation.h"

#include <algorithm>

#include "engine/base/production.h"

namespace starsieve::sources {
namespace {

double sane_or(double value, double fallback) {
  return value > 1e-6 && value < 1e15 ? value : fallback;
}

double share_in_one_segment(const WorkunitHeader& header) {
  const double beam = header.beam_width * header.center_freq * 1e6 / header.center;
  return std::min(sane_or(header.analysis.pulse_beams * beam / header.true_angle_range, 1), 1.0);
}

}  // namespace

Observation::Observation(const WorkunitHeader& header, double first_time)
    : start(is_date(header.time_recorded_jd) ? header.time_recorded_jd : first_time),
      sample_rate(sane_or(header.sample_rate, kProductionRate)),
      duration(sane_or(header.nsamples, kProductionSamples) / sample_rate),
      low(header.base - sample_rate / (2 * sane_or(header.ifft_len, 1))),
      segment_time(duration * share_in_one_segment(header)),
      gauss_points(
          sane_or(header.analysis.gauss_pot_length, production_settings().gauss_pot_length)),
      spike_thresh(sane_or(header.analysis.spike_thresh, production_settings().spike_thresh)),
      autocorr_thresh(
          sane_or(header.analysis.autocorr_thresh, production_settings().autocorr_thresh)),
      triplet_thresh(sane_or(header.analysis.triplet_thresh, 9)),
      null_chi_sq_thresh(
          sane_or(header.analysis.gauss_null_chi_sq_thresh, AnalysisSettings::kDefaultNullChiSq)) {}

}  // namespace starsieve::sources
