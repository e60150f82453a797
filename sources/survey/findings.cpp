#include "sources/survey/findings.h"

#include <fmt/core.h>

#include <algorithm>

#include "engine/base/gamma.h"
#include "engine/base/units.h"
#include "engine/plan/tone_plan.h"

namespace starsieve::survey {
namespace {

constexpr int kLinearBits = 16;

double seconds_of(const WorkunitHeader& header) { return header.nsamples / header.sample_rate; }

// Results may come from anywhere, and what follows sizes its work by these numbers.
void check_signal(const Signal& s, const WorkunitHeader& header) {
  constexpr double kLargest = 1e30;
  const auto require = [&](bool holds, const char* field) {
    if (!holds)
      throw InputError(fmt::format("a {} has an impossible <{}>", name_of(s.kind), field));
  };
  const double seconds = seconds_of(header);
  require(s.duration > 0 && s.duration <= 2 * seconds, "duration");
  require(std::abs(s.start) <= seconds, "start");
  require(std::abs(s.chirp_rate) <= kLargest, "chirp_rate");
  require(std::abs(s.freq + s.chirp_rate * (s.start + s.duration / 2) - header.base) <=
              2 * header.sample_rate,
          "freq");
  for (const auto& [field, value] : {std::pair{"width", s.width},
                                     {"snr", s.snr},
                                     {"peak_power", s.peak_power},
                                     {"freq_error", s.freq_error},
                                     {"drift_error", s.drift_error},
                                     {"snr_error", s.snr_error},
                                     {"share", s.share}}) {
    require(value >= 0 && value <= kLargest, field);
  }
}

Detection detection_of(const Signal& tone, const WorkunitHeader& header, const Patch& stretch,
                       const TonePlan& plan) {
  const double middle = tone.start + tone.duration / 2;
  const Sampling channel = {header.base, header.sample_rate};
  Detection detection = {.stretch_start = stretch.first,
                         .stretch_end = stretch.last,
                         .channel = channel,
                         .receiver = header.recording_rate > 0
                                         ? Sampling{header.recording_center, header.recording_rate}
                                         : channel,
                         .requantised = header.wu_bits_per_sample < kLinearBits,
                         .line = {stretch.first + middle, tone.freq + tone.chirp_rate * middle,
                                  tone.chirp_rate, tone.freq_error, tone.drift_error},
                         .drift_measured = tone.drift_resolved != 0,
                         .first = stretch.first + tone.start,
                         .last = stretch.first + tone.start + tone.duration,
                         .width = tone.width / 2,
                         .snr = tone.snr,
                         .snr_error = tone.snr_error,
                         .sigmas = tone.snr * tone.duration / std::sqrt(plan.shape()),
                         .surprise = -log_gamma_q(plan.shape(), tone.peak_power)};
  drop_unresolved_drift(detection);
  return detection;
}

void add_blank(Scan& scan, const Signal& blank, const Patch& stretch) {
  const double centre = blank.freq + blank.chirp_rate * (blank.start + blank.duration / 2);
  const auto cause = static_cast<BlankCause>(blank.cause);
  const Patch patch = {.low = std::max(centre - blank.width / 2, stretch.low),
                       .high = std::min(centre + blank.width / 2, stretch.high),
                       .first = stretch.first + blank.start,
                       .last = stretch.first + blank.start + blank.duration,
                       .cause = cause,
                       .drift = blank.chirp_rate,
                       .share = std::min(blank.share, 1.0),
                       .snr = cause == BlankCause::crowded ? blank.snr : 0};
  if (patch.high > patch.low) add_patch(scan.blanked, patch);
}

}  // namespace

double recording_start(const WorkunitHeader& header) {
  constexpr double kPerSecond = 1e4;  // a Julian day in double precision is no finer
  const double start = from_julian_day(header.time_recorded_jd) - header.recording_offset;
  return std::round(start * kPerSecond) / kPerSecond;
}

double stretch_start(const Scan& scan, const WorkunitHeader& header) {
  const bool placed = header.recording_rate > 0 && scan.totals.workunits > 0;
  return (placed ? scan.totals.start : recording_start(header)) + header.recording_offset;
}

Patch patch_of(const Scan& scan, const WorkunitHeader& header) {
  const double start = stretch_start(scan, header);
  const double lowest = lowest_frequency(header);
  const bool own = header.has_own_band();
  return {.low = own ? header.own_low : lowest,
          .high = own ? header.own_high : lowest + header.sample_rate,
          .first = start,
          .last = start + seconds_of(header)};
}

void add_findings(Scan& scan, std::int64_t number, const WorkunitHeader& header,
                  std::span<const Signal> signals) {
  const TonePlan plan(header);
  for (const Signal& signal : signals) {
    if (is_from_tone_finder(signal.kind)) check_signal(signal, header);
  }
  ScanTotals& totals = scan.totals;
  if (totals.workunits == 0) {
    totals.start = recording_start(header);
    totals.pointing_known = header.pointing_unknown == 0;
    totals.ra = header.start_ra;
    totals.dec = header.start_dec;
  }
  Reach& reach = totals.reach;
  const double seconds = plan.spectra * plan.seconds;
  if (seconds > reach.stretch_seconds) {
    reach = {seconds, plan.seconds, header.analysis.tone_max_drift,
             static_cast<double>(plan.polarisations)};
  }
  if (seconds == reach.stretch_seconds) {
    reach.least_surprise =
        std::max(reach.least_surprise, -log_gamma_q(plan.shape(), plan.threshold));
  }

  const Patch stretch = patch_of(scan, header);
  add_patch(scan.searched, stretch);
  for (const Signal& signal : signals) {
    if (signal.kind == Kind::blank) add_blank(scan, signal, stretch);
    if (signal.kind != Kind::tone) continue;
    Detection detection = detection_of(signal, header, stretch, plan);
    detection.scan = number;
    detection.number = std::ssize(scan.detections);
    detection.workunit = totals.workunits;
    scan.detections.push_back(detection);
  }
  ++totals.workunits;
  totals.samples += header.nsamples;
  totals.sums += plan.sums();
}

Signal blank_for_silence(const WorkunitHeader& header) {
  Signal blank;
  blank.kind = Kind::blank;
  blank.freq = lowest_frequency(header) + header.sample_rate / 2;
  blank.duration = seconds_of(header);
  blank.width = header.sample_rate;
  blank.share = 1;
  blank.cause = static_cast<std::int64_t>(BlankCause::empty);
  return blank;
}

}  // namespace starsieve::survey
