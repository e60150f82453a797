#include "sources/tone_groups.h"

#include <limits>

#include "sources/survey/catalogue.h"
#include "sources/survey/result_scans.h"

namespace starsieve::sources {

std::vector<ToneGroup> group_tones(const WorkunitHeader& header,
                                   const std::deque<Signal>& signals) {
  std::vector<Signal> tones;
  std::vector<std::uint32_t> places;  // by a detection's number
  for (std::uint32_t place = 0; place < signals.size(); ++place) {
    if (signals[place].kind != Kind::tone) continue;
    tones.push_back(signals[place]);
    places.push_back(place);
  }
  if (tones.empty()) return {};
  survey::ResultScans results;
  results.add(header, tones, false);
  const survey::Catalogue catalogue =
      survey::make_catalogue(results.scans, std::numeric_limits<double>::infinity());

  std::vector<ToneGroup> groups;
  for (const survey::Source& source : catalogue.sources) {
    const survey::Detection& leader = source.strongest();  // one stretch gives it no other
    groups.push_back(
        {{places[leader.number]}, leader.drift_measured, !source.candidate, source.reason});
    for (const auto& [scan, number] : source.trail.repeats) {
      groups.back().members.push_back(places[number]);
    }
  }
  for (const auto& [detection, cause] : catalogue.artefacts) {
    groups.push_back({{places[detection.number]}, detection.drift_measured, true, cause});
  }
  return groups;
}

}  // namespace starsieve::sources
