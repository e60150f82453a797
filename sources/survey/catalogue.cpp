#include "sources/survey/catalogue.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "sources/survey/verdict.h"

namespace starsieve::survey {
namespace {

constexpr double kTellingSeconds = 20;  // of a track in the band, for its absence to mean anything

struct Mean {
  void add(const Detection& detection) {
    seconds += detection.duration();
    energy += detection.energy();
    doubt += detection.snr_error * detection.duration();
  }

  double seconds = 0;
  double energy = 0;
  double doubt = 0;
};

void measure(Source& source, std::span<const Scan> scans) {
  const auto start_of = [&](const Detection& d) { return scans[d.scan].totals.start; };
  const std::int64_t first = std::ranges::min(source.trail.detections, {}, start_of).scan;
  const double start = scans[first].totals.start;
  source.earliest = *source.detection_in(first);
  source.freq = source.earliest.line.freq_at(start);
  const Line& line = source.earliest.line;
  source.freq_error = source.earliest.drift_measured ? line.error_at(start) : line.freq_error;

  Mean on, off;
  std::vector<Mean> in_scan(scans.size());
  for (const Detection& detection : source.trail.detections) {
    (scans[detection.scan].off ? off : on).add(detection);
    in_scan[detection.scan].add(detection);
  }
  const Mean& mean = on.seconds > 0 ? on : off;
  source.snr = mean.energy / mean.seconds;
  source.snr_error = mean.doubt / mean.seconds;
  for (const Mean& one : in_scan) {
    source.sightings.push_back(one.seconds > 0 ? Sighting{Presence::found, one.energy / one.seconds}
                                               : Sighting());
  }
}

// Why the scan's search did not find it, and what a second look adds.
void explain_absence(Sighting& sighting, const Source& source, const Scan& scan, double faintest) {
  const Patch outline = outline_of(scan.searched);
  const Line& line = source.nearest_to((outline.first + outline.last) / 2).line;
  const double inside = seconds_inside(line, source.snr, scan.searched);
  const bool tested = sighting.look != nullptr && sighting.look->seen.has_value();
  if (tested && sighting.look->seen.value_or(false)) {
    sighting.presence = Presence::glimpsed;
    sighting.snr = sighting.look->snr;
  } else if (inside <= std::min(kTellingSeconds, (outline.last - outline.first) / 2) ||
             seconds_inside(line, source.snr / kSurelyFound, scan.blanked) > inside / 2) {
    sighting.presence = Presence::unsearched;
  } else if (!tested && source.snr < kSurelyFound * faintest) {
    sighting.presence = Presence::too_faint;
  }
}

void attach_looks(std::vector<Source>& sources, std::span<const Look> looks) {
  std::multimap<DetectionId, const Look*> by_anchor;
  for (const Look& look : looks) {
    if (look.done) by_anchor.emplace(look.anchor.id(), &look);
  }
  for (Source& source : sources) {
    const auto attach = [&](DetectionId id) {
      for (auto [at, end] = by_anchor.equal_range(id); at != end; ++at) {
        const Look*& kept = source.sightings[at->second->scan].look;
        if (kept == nullptr || at->second->seen > kept->seen) kept = at->second;
      }
    };
    for (const Detection& detection : source.trail.detections) attach(detection.id());
    std::ranges::for_each(source.trail.repeats, attach);
  }
}

}  // namespace

const Detection* Source::detection_in(std::int64_t scan) const {
  const std::vector<Detection>& all = trail.detections;
  const auto first = std::ranges::find(all, scan, &Detection::scan);
  if (first == all.end()) return nullptr;
  // The next may have smaller errors, but they leave out how the track bends on the way. So it
  // stands in only for a scrap.
  const auto next = std::ranges::find(first + 1, all.end(), scan, &Detection::scan);
  const bool scrap =
      next != all.end() && next->drift_measured && first->duration() < next->duration() / 2;
  return &*(scrap ? next : first);
}

const Detection& Source::strongest() const {
  return *std::ranges::max_element(trail.detections, {}, &Detection::energy);
}

const Detection& Source::nearest_to(double time) const {
  return *std::ranges::min_element(trail.detections, {}, [&](const Detection& detection) {
    constexpr double kBending = 0.01;  // Hz/s: of two equally good lines, the nearer
    return detection.line.error_at(time) + kBending * std::abs(time - detection.line.time);
  });
}

Catalogue make_catalogue(std::span<const Scan> scans, double false_alarms,
                         std::span<const Look> looks) {
  Linked linked = link_detections(scans);
  Catalogue catalogue{
      {}, std::move(linked.artefacts), false_alarms, surprise_needed(scans, false_alarms)};
  const auto stands_out = [&](const Detection& detection) {
    return detection.surprise >= catalogue.surprise_needed;
  };
  std::erase_if(catalogue.artefacts, [&](const Artefact& a) { return !stands_out(a.detection); });
  std::ranges::stable_sort(catalogue.artefacts, std::greater(),
                           [](const Artefact& artefact) { return artefact.detection.snr; });

  for (Trail& trail : linked.trails) {
    if (std::ranges::none_of(trail.detections, stands_out)) continue;
    Source& source = catalogue.sources.emplace_back();
    source.trail = std::move(trail);
    measure(source, scans);
  }
  attach_looks(catalogue.sources, looks);
  for (std::size_t scan = 0; scan < scans.size(); ++scan) {
    const Reach& reach = scans[scan].totals.reach;
    const double faintest = faintest_snr(reach, reach.least_surprise);
    for (Source& source : catalogue.sources) {
      Sighting& sighting = source.sightings[scan];
      if (!sighting.seen()) explain_absence(sighting, source, scans[scan], faintest);
    }
  }
  for (Source& source : catalogue.sources) give_verdict(source, scans);
  std::ranges::stable_sort(catalogue.sources, std::greater(), [](const Source& source) {
    return std::tuple(source.candidate, source.candidate && source.in_every_on, source.snr);
  });
  return catalogue;
}

}  // namespace starsieve::survey
