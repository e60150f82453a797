// What the report needs to know of a workunit's header. A result only echoes its header, and old
// ones have gaps, so here a value that is missing or absurd gives way to a production workunit's.
#pragma once

#include "engine/base/units.h"
#include "engine/base/workunit_header.h"

namespace starsieve::sources {

struct Observation {
  // `first_time` is the Julian day of the earliest signal, for a header with no time of its own.
  explicit Observation(const WorkunitHeader& header = {}, double first_time = 0);

  double seconds_to(double julian_day) const { return (julian_day - start) * kSecondsPerDay; }

  double start;         // Julian day
  double sample_rate;   // Hz
  double duration;      // s
  double low;           // Hz, the band's lower edge
  double segment_time;  // s, over which a pulse is folded
  double gauss_points;

  double spike_thresh;
  double autocorr_thresh;
  double triplet_thresh;
  double null_chi_sq_thresh;
};

// Whether a Julian day falls in the years 1 to 9999.
constexpr bool is_date(double julian_day) { return julian_day > 1721426 && julian_day < 5373484; }

}  // namespace starsieve::sources
