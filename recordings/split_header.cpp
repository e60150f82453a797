#include "recordings/split_header.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "engine/base/pointing.h"
#include "engine/base/production.h"
#include "formats/iso_time.h"

namespace starsieve {
namespace {

double right_ascension(const Telescope& telescope, double elapsed) {
  constexpr double kSiderealDay = 86164.0905;  // s
  const double hours =
      telescope.ra.value_or(0) + (telescope.drift_scan ? 24 * elapsed / kSiderealDay : 0);
  return hours - 24 * std::floor(hours / 24);
}

AnalysisSettings split_settings(const WorkunitHeader& header) {
  AnalysisSettings settings = production_settings();

  // In production the slew limits go with the beam: Gaussians are fitted to a source that takes
  // about 5 to 24 s to cross it.
  settings.pot_min_slew *= header.beam_width / kProductionBeam;
  settings.pot_max_slew *= header.beam_width / kProductionBeam;
  if (header.true_angle_range < header.beam_width) {  // production's, for a telescope that tracks
    settings.pulse_thresh = 20.7340908;
    settings.triplet_thresh = 9.73841;
  }

  const auto longest = static_cast<std::int64_t>(std::bit_floor<std::uint64_t>(header.nsamples));
  const std::int64_t fitting_lengths = 2 * longest - 1;
  settings.analysis_fft_lengths &= fitting_lengths;
  settings.autocorr_fftlen = std::min(settings.autocorr_fftlen, longest);
  settings.bsmooth_chunk_size = std::min(settings.bsmooth_chunk_size, longest);
  settings.bsmooth_boxcar_length = settings.bsmooth_chunk_size / 4;

  // A narrower channel lasts longer, and the number of chirp rates grows with the square of that.
  constexpr double kNarrowestUsual = 7000;  // Hz
  const double narrowing = std::min(header.sample_rate / kNarrowestUsual, 1.0);
  for (ChirpRange& range : settings.chirps) {
    range.fft_len_flags &= fitting_lengths;
    range.chirp_limit *= narrowing * narrowing;
  }
  return settings;
}

}  // namespace

WorkunitHeader split_header(const Telescope& telescope, const Stretch& stretch) {
  WorkunitHeader header;
  header.nsamples = stretch.samples;
  header.sample_rate = stretch.rate;
  header.center = header.base = stretch.frequency;
  header.ifft_len = 1;
  header.time_recorded_jd = julian_day(stretch.time);

  header.receiver_name = telescope.name;
  header.beam_width = telescope.beam_width.value_or(1);
  header.center_freq = stretch.frequency / 1e6;
  header.start_ra = right_ascension(telescope, stretch.elapsed);
  header.end_ra = right_ascension(telescope, stretch.elapsed + stretch.samples / stretch.rate);
  header.start_dec = header.end_dec = telescope.dec.value_or(0);
  header.pointing_unknown = telescope.ra && telescope.dec ? 0 : 1;
  trace_pointing(header);

  header.analysis = split_settings(header);
  return header;
}

}  // namespace starsieve
