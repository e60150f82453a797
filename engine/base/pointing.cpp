#include "engine/base/pointing.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "engine/base/units.h"

namespace starsieve {
namespace {

double degrees_between(const Pointing& a, const Pointing& b) {
  constexpr double kRadians = std::numbers::pi / 180;
  const double across = std::sin((b.ra - a.ra) * kDegreesPerHour * kRadians / 2);
  const double up = std::sin((b.dec - a.dec) * kRadians / 2);
  const double narrowing = std::cos(a.dec * kRadians) * std::cos(b.dec * kRadians);
  return 2 * std::asin(std::min(std::sqrt(up * up + narrowing * across * across), 1.0)) / kRadians;
}

}  // namespace

void trace_pointing(WorkunitHeader& header) {
  const double days = header.nsamples / header.sample_rate / kSecondsPerDay;
  header.coords = {{header.time_recorded_jd, header.start_ra, header.start_dec},
                   {header.time_recorded_jd + days, header.end_ra, header.end_dec}};
  header.true_angle_range = degrees_between(header.coords.front(), header.coords.back());
}

}  // namespace starsieve
