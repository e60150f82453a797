#include "sources/survey/verdict.h"

#include <fmt/core.h>

#include <algorithm>

namespace starsieve::survey {
namespace {

// A source's sightings in the on scans, or in the off scans.
struct SightingCount {
  SightingCount(const Source& source, std::span<const Scan> all, bool off) {
    for (std::size_t scan = 0; scan < all.size(); ++scan) {
      if (all[scan].off != off) continue;
      const Sighting& sighting = source.sightings[scan];
      ++scans;
      found += sighting.presence == Presence::found;
      seen += sighting.seen();
      absent += sighting.presence == Presence::absent;
      too_faint += sighting.presence == Presence::too_faint;
    }
  }

  // As in "2 of the 3 on recordings".
  std::string phrase(int count, const char* role) const {
    if (scans == 1) return fmt::format("the {} recording", role);
    if (count < scans) return fmt::format("{} of the {} {} recordings", count, scans, role);
    if (scans == 2) return fmt::format("both {} recordings", role);
    return fmt::format("all {} {} recordings", scans, role);
  }

  int scans = 0;
  int found = 0;
  int seen = 0;
  int absent = 0;
  int too_faint = 0;
};

bool lasts(const Detection& tone) {
  return tone.duration() > (tone.stretch_end - tone.stretch_start) / 2;
}

// An unsteady carrier seems to drift in one stretch, and then drifts back.
bool keeps_drifting(const Source& source) {
  double one_way = 0, all = 0;
  for (const Detection& detection : source.trail.detections) {
    if (!detection.drift_measured && !lasts(detection)) continue;
    all += detection.duration();
    if (drifts(detection)) one_way += std::copysign(detection.duration(), detection.line.drift);
  }
  const Detection& strongest = source.strongest();
  return std::abs(one_way) > all / 2 ||
         (drifts(strongest) && std::abs(strongest.line.drift) > kPlainDrift);
}

const char* stillness_of(const Source& source) {
  const Detection& tone = source.strongest();
  if (tone.drift_measured) return "does not drift";
  return lasts(tone) && tone.width > 0 ? "too broad or unsteady to show a drift"
                                       : "too short to show a drift";
}

}  // namespace

void give_verdict(Source& source, std::span<const Scan> scans) {
  const SightingCount on(source, scans, false);
  const SightingCount off(source, scans, true);
  source.in_every_on = on.seen == on.scans;
  if (off.seen > 0) {
    source.candidate = false;
    source.reason = fmt::format("{} in {}",
                                on.seen == 0    ? "only"
                                : off.found > 0 ? "also"
                                                : "also faintly",
                                off.phrase(off.seen, "off"));
    return;
  }

  const bool drifting = keeps_drifting(source);
  const std::string in_ons = "in " + on.phrase(on.seen, "on");
  if (off.absent > 0) {
    source.candidate = true;
    source.reason = fmt::format("{} and absent from {}", in_ons, off.phrase(off.absent, "off"));
    if (!drifting) source.reason += fmt::format("; but {}", stillness_of(source));
    return;
  }
  source.candidate = drifting;
  source.reason = drifting ? "drifts" : stillness_of(source);
  if (on.scans > 1) source.reason += "; " + in_ons;
  source.reason += off.scans == 0      ? "; no off recording to check it against"
                   : off.too_faint > 0 ? "; too faint for the off recordings to rule out"
                                       : "; no off recording covers its track";
}

}  // namespace starsieve::survey
