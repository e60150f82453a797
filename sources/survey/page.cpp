// page/survey/data.js is the one reader of this JSON, and unpacks the lists in this order.
#include "sources/survey/page.h"

#include <fmt/core.h>

#include <algorithm>

#include "config.h"
#include "sources/spelling.h"

namespace starsieve::survey {
namespace {

using sources::inert_json_string;
using sources::json_list;

// local.mk makes this of the files under page/.
constexpr std::string_view kSurveyTemplate =
#include "sources/survey.inc"
    ;

// The page stays quick to open; the tables hold everything.
constexpr std::size_t kMostSources = 5000;
constexpr std::size_t kMostPieces = 12;   // of each one's track
constexpr std::size_t kMostListed = 500;  // of the artefacts, and of each scan's patches

template <typename Item>
std::span<const Item> first_of(const std::vector<Item>& items, std::size_t most) {
  return std::span(items).first(std::min(items.size(), most));
}

std::string patches_json(std::vector<Patch> patches) {
  std::ranges::stable_sort(patches, std::greater(), &Patch::area);
  return json_list(first_of(patches, kMostListed), [](const Patch& p) {
    return fmt::format("[{:.1f},{:.1f},{:.3f},{:.3f},\"{}\",{:.4g},{:.3g},{:.3g}]", p.low, p.high,
                       p.first, p.last, sources::words_for(p.cause), p.drift, p.share, p.snr);
  });
}

std::string scan_json(const Scan& scan, const Catalogue& catalogue) {
  const ScanTotals& totals = scan.totals;
  const Reach& reach = totals.reach;
  const Patch outline = outline_of(scan.searched);
  std::vector<Patch> lost = scan.blanked;
  std::erase_if(lost, [](const Patch& patch) { return patch.snr > 0; });
  const std::string pointing = totals.pointing_known
                                   ? fmt::format(R"({{"ra":{},"dec":{}}})", totals.ra, totals.dec)
                                   : "null";
  return fmt::format(
      "[{},{},{},{:.3f},{:.3f},{:.1f},{:.1f},{},{:.4g},{:.4g},{},{},{:.3g},{},{:.6g},{:.6g},{},{},{"
      "},{}]",
      inert_json_string(scan.name), inert_json_string(scan.target), scan.off, totals.start,
      outline.last, outline.low, outline.high, pointing, reach.stretch_seconds,
      reach.spectrum_seconds, reach.max_drift, reach.polarisations,
      faintest_snr(reach, std::max(catalogue.surprise_needed, reach.least_surprise)),
      totals.workunits, area_of(scan.searched), area_of(lost), scan.blanked.size(),
      patches_json(scan.searched), patches_json(scan.blanked),
      json_list(scan.warnings, inert_json_string));
}

std::string waterfall_json(const Waterfall& w) {
  if (w.levels.empty()) return "null";
  return fmt::format("[{},{},{},{:.3f},{:.3f},{:.3f},\"{}\"]", w.columns, w.rows, w.bin, w.centre,
                     w.first, w.last, sources::base64(w.levels));
}

std::string sighting_json(const Sighting& sighting) {
  const Look none;
  const Look& look = sighting.look != nullptr ? *sighting.look : none;
  return fmt::format("[{},{:.4g},{},{}]", static_cast<int>(sighting.presence), sighting.snr,
                     waterfall_json(look.upright), waterfall_json(look.recorded));
}

// Evenly spread, and enough to outline the track.
std::vector<Detection> sample_of(const std::vector<Detection>& all) {
  const std::size_t count = std::min(all.size(), kMostPieces);
  std::vector<Detection> some(count);
  for (std::size_t i = 0; i < count; ++i) some[i] = all[i * all.size() / count];
  return some;
}

std::string piece_json(const Detection& d) {
  return fmt::format("[{:.2f},{:.2f},{:.1f},{:.1f}]", d.first, d.last, d.line.freq_at(d.first),
                     d.line.freq_at(d.last));
}

std::string source_json(const Source& source) {
  const Detection& tone = source.earliest;
  double seconds = 0;
  for (const Detection& detection : source.trail.detections) seconds += detection.duration();
  return fmt::format("[{},{},{:.4f},{:.2g},{:.6f},{:.2g},{},{:.5g},{:.2g},{:.3g},{:.4g},{},{},{}]",
                     source.candidate, inert_json_string(source.reason), source.freq,
                     source.freq_error, tone.line.drift, tone.line.drift_error, tone.drift_measured,
                     source.snr, source.snr_error, 2 * source.strongest().width, seconds, tone.scan,
                     json_list(source.sightings, sighting_json, ","),
                     json_list(sample_of(source.trail.detections), piece_json, ","));
}

std::string artefact_json(const Artefact& artefact) {
  const Detection& tone = artefact.detection;
  return fmt::format("[{},{:.2f},{:.4f},{:.4g},{:.3f},{}]", tone.scan, tone.line.freq,
                     tone.line.drift, tone.snr, tone.line.time, inert_json_string(artefact.cause));
}

}  // namespace

std::string survey_page(const Catalogue& catalogue, std::span<const Scan> scans,
                        const std::string& title, std::span<const std::string> problems) {
  const std::string data = fmt::format(
      R"({{"version":"{}","title":{},"falseAlarms":{},"problems":{},"sourceCount":{},)"
      R"("candidateCount":{},"artefactCount":{},"levelsPerDecibel":{},"lowestDecibels":{},)"
      R"("scans":{},"sources":{},"artefacts":{}}})",
      PACKAGE_VERSION, inert_json_string(title), catalogue.false_alarms,
      json_list(problems, inert_json_string), catalogue.sources.size(),
      std::ranges::count(catalogue.sources, true, &Source::candidate), catalogue.artefacts.size(),
      Waterfall::kLevelsPerDecibel, Waterfall::kLowestDecibels,
      json_list(scans, [&](const Scan& scan) { return scan_json(scan, catalogue); }),
      json_list(first_of(catalogue.sources, kMostSources), source_json),
      json_list(first_of(catalogue.artefacts, kMostListed), artefact_json));
  return sources::page_with(kSurveyTemplate, data);
}

}  // namespace starsieve::survey
