#include "engine/plan/segments.h"

#include "engine/base/rounding.h"

namespace starsieve {

Segments make_segments(const WorkunitHeader& header, const Quantities& quantities, int spectra) {
  const AnalysisSettings& settings = header.analysis;
  const double duration = f32(quantities.duration);
  const double beams_per_second = f32(f32(header.true_angle_range / duration) / quantities.beam);
  const double width = beams_per_second * duration < settings.pulse_beams
                           ? spectra
                           : spectra / duration / beams_per_second;
  const double length = std::min<double>(round_half_up(width * settings.pulse_beams), spectra);
  const double advance = length - round_half_up(width * settings.pot_overlap_factor);

  Segments segments;
  segments.length = static_cast<int>(length);
  segments.advance = static_cast<int>(std::max(advance, 1.0));
  segments.last_start = spectra - segments.length;
  segments.count = (segments.last_start + segments.advance - 1) / segments.advance + 1;
  return segments;
}

}  // namespace starsieve
