#include "engine/judge/location.h"

#include <cmath>

#include "engine/base/units.h"

namespace starsieve {
namespace {

double wrapped_into_band(const WorkunitHeader& header, double freq) {
  const double width = header.sample_rate;
  const double low = header.base - width / (2 * static_cast<double>(header.ifft_len));
  if (freq < low) return freq + width * std::ceil((low - freq) / width);
  if (freq > low + width) return freq - width * std::ceil((freq - low - width) / width);
  return freq;
}

}  // namespace

Pointing pointing_at(const WorkunitHeader& header, double time) {
  const std::vector<Pointing>& coords = header.coords;
  if (coords.empty()) return {time, header.start_ra, header.start_dec};
  if (coords.size() == 1) return coords.front();

  std::size_t i = 0;
  while (i + 2 < coords.size() && coords[i + 1].time < time) ++i;
  const Pointing& from = coords[i];
  const Pointing& to = coords[i + 1];
  if (from.time == to.time) return from;

  const double share = (time - from.time) / (to.time - from.time);
  double hours = to.ra - from.ra;
  if (std::abs(hours) > 12) hours -= std::copysign(24, hours);
  const double ra = from.ra + share * hours;
  return {time, ra - 24 * std::floor(ra / 24), from.dec + share * (to.dec - from.dec)};
}

Signal locate(const SearchPlan& plan, const Step& step, Kind kind, int bin, double seconds) {
  const WorkunitHeader& header = plan.header;
  const int length = step.length;
  const int signed_bin = bin < length - length / 2 / header.ifft_len ? bin : bin - length;

  Signal signal;
  signal.kind = kind;
  signal.fft_len = length;
  signal.chirp_rate = plan.chirp_rate(step);
  signal.freq = kind == Kind::autocorr ? header.center
                                       : header.base + header.sample_rate * signed_bin / length;
  signal.detection_freq = wrapped_into_band(header, signal.freq + signal.chirp_rate * seconds);
  signal.time = header.time_recorded_jd + seconds / kSecondsPerDay;
  const Pointing pointing = pointing_at(header, signal.time);
  signal.ra = pointing.ra;
  signal.decl = pointing.dec;
  return signal;
}

}  // namespace starsieve
