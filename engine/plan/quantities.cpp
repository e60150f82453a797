#include "engine/plan/quantities.h"

#include <algorithm>

namespace starsieve {

Quantities::Quantities(const WorkunitHeader& header)
    : samples(static_cast<int>(header.nsamples)),
      duration(samples / header.sample_rate),
      beam(header.beam_width * header.center_freq * 1e6 / header.center),
      beams(std::max(header.true_angle_range / beam, 1.0)) {
  const double slew = header.true_angle_range / duration;
  drifting = header.analysis.pot_min_slew <= slew && slew <= header.analysis.pot_max_slew;
  for (std::int64_t length = 1; length <= samples; length *= 2) {
    if (header.analysis.analysis_fft_lengths & length) lengths.push_back(static_cast<int>(length));
  }
}

}  // namespace starsieve
