// One tone, as one workunit showed it. Times are seconds of UTC since 1970, and frequencies are
// hertz on the sky, so that detections from any channel and recording can be compared.
#pragma once

#include <cmath>
#include <cstdint>
#include <utility>

namespace starsieve::survey {

// Measurements agree if they differ by no more than so many of their errors.
inline constexpr double kAgreeingErrors = 4;
// Hz/s; a doubt as large hides the Earth's own rotation.
inline constexpr double kCoarseDrift = 0.05;
// Hz/s; no oscillator wanders so fast for long.
inline constexpr double kPlainDrift = 0.3;

// A straight track. Its two errors are independent at `time`.
struct Line {
  double freq_at(double t) const { return freq + drift * (t - time); }
  double error_at(double t) const { return std::hypot(freq_error, drift_error * (t - time)); }

  double time = 0;
  double freq = 0;
  double drift = 0;  // Hz/s
  double freq_error = 0;
  double drift_error = 0;
};

// Frequencies that are `rate` apart cannot be told apart in samples taken at that rate.
struct Sampling {
  double centre = 0;
  double rate = 0;
};

// The scan, and the detection's place among those of that scan.
using DetectionId = std::pair<std::int64_t, std::int64_t>;

struct Detection {
  DetectionId id() const { return {scan, number}; }
  double duration() const { return last - first; }
  double energy() const { return snr * duration(); }

  std::int64_t scan = 0;
  std::int64_t number = 0;
  std::int64_t workunit = 0;  // in the order in which the scan's were searched
  double stretch_start = 0;
  double stretch_end = 0;
  Sampling channel;
  Sampling receiver;
  bool requantised = false;  // to so few bits that a loud tone has harmonics in its channel

  Line line;
  // If not, the line has no drift, and its drift_error covers what the search measured.
  bool drift_measured = true;
  double first = 0;  // when it is present
  double last = 0;
  double width = 0;  // Hz, that it strays from the line
  double snr = 0;    // over the noise in 1 Hz
  double snr_error = 0;
  double sigmas = 0;    // its power in standard deviations of the summed noise
  double surprise = 0;  // -ln of the chance that noise lifts one given sum as high
};

// Whether the drift is more than errors and wandering can account for.
bool drifts(const Detection& detection);

// Takes away a drift that the tone is too brief or too broad to have shown.
void drop_unresolved_drift(Detection& detection);

// How far apart two tracks are, in units of the most that one transmitter's can be.
double mismatch(const Detection& a, const Detection& b);

}  // namespace starsieve::survey
