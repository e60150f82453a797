#include "engine/synth/headers.h"

#include <algorithm>

#include "engine/base/pointing.h"

namespace starsieve::synth {
WorkunitHeader make_header(Motion motion, std::int64_t nsamples) {
  const double scale = static_cast<double>(nsamples) / kProductionSamples;
  WorkunitHeader header;
  header.name = "synthetic";
  header.nsamples = nsamples;
  header.sample_rate = kProductionRate * scale;
  header.center = header.base = 1420e6;
  header.ifft_len = 1;
  header.wu_bits_per_sample = 16;
  header.receiver_name = "Synthetic";
  header.beam_width = kProductionBeam;
  header.center_freq = 1420;
  header.time_recorded_jd = 2460000.5;

  header.start_ra = 12;
  header.end_ra = motion == Motion::drifting ? 12.03 : 12.0006;
  header.start_dec = header.end_dec = 18;
  trace_pointing(header);

  header.analysis = settings_for(nsamples);
  for (ChirpRange& range : header.analysis.chirps) range.chirp_limit *= std::min(scale, 1.0);
  return header;
}

void limit_chirps(WorkunitHeader& header, double limit) {
  double highest = 0;
  for (const ChirpRange& range : header.analysis.chirps) {
    highest = std::max(highest, range.chirp_limit);
  }
  for (ChirpRange& range : header.analysis.chirps) {
    range.chirp_limit = highest > 0 ? range.chirp_limit / highest * limit : limit;
  }
}

}  // namespace starsieve::synth
