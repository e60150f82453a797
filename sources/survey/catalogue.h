// The survey's outcome: one entry for each source, with its verdict.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "sources/survey/linking.h"
#include "sources/survey/look.h"

namespace starsieve::survey {

enum class Presence : std::uint8_t {
  found,     // by the search
  glimpsed,  // by a second look
  absent,
  too_faint,   // the search may have missed it, and there was no second look
  unsearched,  // its track lies outside the band, or where that was blanked
};

// A source in one scan.
struct Sighting {
  bool seen() const { return presence == Presence::found || presence == Presence::glimpsed; }

  Presence presence = Presence::absent;
  double snr = 0;
  const Look* look = nullptr;
};

struct Source {
  // Of those in a scan, the one that tells most about the scan's start. Null if it has none.
  const Detection* detection_in(std::int64_t scan) const;
  const Detection& strongest() const;
  const Detection& nearest_to(double time) const;

  Trail trail;
  Detection earliest;  // detection_in the first scan that holds it
  double freq = 0;     // at the start of that scan, or where it was seen if it shows no drift
  double freq_error = 0;
  double snr = 0;  // the mean, in the on scans if it is in any
  double snr_error = 0;
  std::vector<Sighting> sightings;  // for each scan

  bool candidate = false;
  bool in_every_on = false;
  std::string reason;
};

struct Catalogue {
  std::vector<Source> sources;      // in order of rank
  std::vector<Artefact> artefacts;  // strongest first
  double false_alarms = 0;
  double surprise_needed = 0;
};

// The looks have to outlive it.
Catalogue make_catalogue(std::span<const Scan> scans, double false_alarms,
                         std::span<const Look> looks = {});

inline const char* verdict_of(const Source& source) {
  return source.candidate ? "candidate" : "interference";
}

}  // namespace starsieve::survey
