#include "sources/survey/detection.h"

#include <algorithm>
#include <limits>

namespace starsieve::survey {
namespace {

constexpr double kSteadyDrift = 0.01;  // Hz/s, that a warming crystal gives the receiver itself
constexpr double kSweptWidths = 3;     // that a track has to move for that not to be wandering

// What a real oscillator adds to the errors of a straight line.
struct Slack {
  double hertz;
  double widths;
  double drift;  // Hz/s
};
// Within a stretch the search has told tones apart, so little is needed to join what is left.
constexpr Slack kWithinStretch = {.hertz = 0.5, .widths = 1, .drift = 0.02};
// Across stretches a source takes only its closest match, so much does no harm.
constexpr Slack kAcrossStretches = {.hertz = 5, .widths = 2, .drift = 0.15};
constexpr double kLikeWidths = 6;  // the most that two sightings' widths add up to, over the lesser
constexpr double kWanderPerSecond = 0.03;       // Hz
constexpr double kDriftChangePerSecond = 2e-4;  // Hz/s
constexpr double kDriftChangeShare = 0.02;

// How far the drift may have changed after `seconds`, going by how the track strays from its line.
// A parabola that strays by w in a time T changes its drift by 12·w / T² each second.
double drift_slack(const Detection& detection, double seconds) {
  const double duration = detection.duration();
  return detection.width / duration * (4 + 12 * seconds / duration);
}

// A far louder burst on a track's line is there by chance, and no scrap of it.
bool is_burst_upon(const Detection& burst, const Detection& track) {
  constexpr double kUnlike = 8;
  return track.drift_measured && !burst.drift_measured &&
         track.duration() > kUnlike * burst.duration() && burst.snr > kUnlike * track.snr;
}

// The errors of a track that bends far would take in any tone that it passes.
bool is_narrow_beside(const Detection& narrow, const Detection& bent) {
  constexpr double kBentHertz = 20;
  return narrow.drift_measured && bent.drift_measured && 2 * narrow.duration() > bent.duration() &&
         bent.width > kBentHertz + kLikeWidths * narrow.width;
}

}  // namespace

bool drifts(const Detection& detection) {
  // The error of a long, fast track is not noise: it says how much the drift changes on the way.
  constexpr double kLongSeconds = 20;
  const double drift = std::abs(detection.line.drift);
  const bool sweeps = drift > kPlainDrift && detection.duration() > kLongSeconds;
  return (sweeps || drift > std::max(kSteadyDrift, kAgreeingErrors * detection.line.drift_error)) &&
         drift * detection.duration() > kSweptWidths * detection.width;
}

void drop_unresolved_drift(Detection& detection) {
  Line& line = detection.line;
  const double doubt = std::max(line.drift_error, detection.width / detection.duration());
  if (detection.drift_measured && (drifts(detection) || doubt <= kCoarseDrift)) return;
  detection.drift_measured = false;
  line.drift_error = std::max(doubt, std::abs(line.drift));
  line.drift = 0;
}

double mismatch(const Detection& a, const Detection& b) {
  const bool together = a.scan == b.scan && a.stretch_start == b.stretch_start;
  if (is_burst_upon(a, b) || is_burst_upon(b, a) ||
      (together && (is_narrow_beside(a, b) || is_narrow_beside(b, a)))) {
    return std::numeric_limits<double>::infinity();
  }
  const bool brief = !a.drift_measured && !b.drift_measured;
  const Slack slack = together && !brief ? kWithinStretch : kAcrossStretches;
  // Something broad is no match for every narrow tone that lies within it.
  const double widths = std::min(a.width + b.width,
                                 kLikeWidths * std::min(a.width, b.width) + kAcrossStretches.hertz);
  const double blur = slack.hertz + slack.widths * widths;
  if (brief) {
    const double error = std::hypot(a.line.freq_error, b.line.freq_error);
    return std::abs(a.line.freq - b.line.freq) / (blur + kAgreeingErrors * error);
  }

  // Half way between them, the tangents of a parabola meet, so a changing drift costs nothing.
  const double meeting = !a.drift_measured   ? a.line.time
                         : !b.drift_measured ? b.line.time
                                             : (a.line.time + b.line.time) / 2;
  const double seconds = std::abs(a.line.time - b.line.time);
  const double error = std::hypot(a.line.error_at(meeting), b.line.error_at(meeting));
  const double apart = std::abs(a.line.freq_at(meeting) - b.line.freq_at(meeting)) /
                       (blur + kAgreeingErrors * error + kWanderPerSecond * seconds);
  if (!a.drift_measured || !b.drift_measured) return apart;
  const double allowed = slack.drift + kDriftChangePerSecond * seconds +
                         kAgreeingErrors * std::hypot(a.line.drift_error, b.line.drift_error) +
                         kDriftChangeShare * std::abs(a.line.drift + b.line.drift) / 2 +
                         drift_slack(a, seconds) + drift_slack(b, seconds);
  return std::max(apart, std::abs(a.line.drift - b.line.drift) / allowed);
}

}  // namespace starsieve::survey
