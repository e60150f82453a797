#include "sources/waterfalls.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>

#include "formats/workunit.h"
#include "sources/survey/findings.h"
#include "sources/survey/looks.h"
#include "sources/survey/waterfall.h"
#include "sources/workunit_shelf.h"

namespace starsieve::sources {
namespace {

using PlacesByWorkunit = std::map<std::filesystem::path, std::vector<std::size_t>>;

// A third of the pictures go to interference, which ranks last and would otherwise never be seen.
PlacesByWorkunit choose_sources(const std::vector<const Source*>& sources,
                                const std::vector<ResultSummary>& results,
                                const WorkunitShelf& shelf, std::size_t most) {
  std::vector<std::size_t> drifting, steady;
  for (std::size_t place = 0; place < sources.size(); ++place) {
    const Source& source = *sources[place];
    if (source.leader.kind == Kind::autocorr || shelf.find(results[source.result]) == nullptr) {
      continue;
    }
    (source.group.interference() ? steady : drifting).push_back(place);
  }
  drifting.resize(std::min(drifting.size(), most - std::min(steady.size(), most / 3)));
  steady.resize(std::min(steady.size(), most - drifting.size()));

  PlacesByWorkunit chosen;
  for (const auto* places : {&drifting, &steady}) {
    for (const std::size_t place : *places) {
      chosen[*shelf.find(results[sources[place]->result])].push_back(place);
    }
  }
  return chosen;
}

SearchInput flattened(Workunit workunit) {
  for (ChirpRange& range : workunit.header.analysis.chirps) range.chirp_limit = 0;  // no schedule
  workunit.header.analysis.tone_fft_len = workunit.header.analysis.tones_only = 0;
  workunit.header.polarisations = 1;
  return {workunit.header, std::span(workunit.samples).first(workunit.header.nsamples)};
}

Waterfalls draw_group(const SearchInput& input, const Source& source, const ResultSummary& result) {
  const Hit leader(source.leader, result.observation);
  Group group = source.group;
  if (result.overflowed) {  // the search may have stopped before the source did
    group.first_time = 0;
    group.last_time = result.observation.duration;
  }
  return {dechirped_picture(input, group, leader), recorded_picture(input, group, leader)};
}

// As the survey draws it, from both polarisations.
std::optional<Waterfalls> draw_tone(const Workunit& workunit, const Signal& tone,
                                    survey::Looker& looker) {
  survey::Scan scan;
  survey::add_findings(scan, 0, workunit.header, {&tone, 1});
  const survey::Detection& detection = scan.detections.front();
  survey::Look look = {.anchor = detection, .finest_bin = survey::bin_to_show(detection)};
  looker.take(std::array{&look}, scan, workunit.header, workunit.samples);
  if (look.upright.levels.empty() || look.recorded.levels.empty()) return std::nullopt;
  const double rate = workunit.header.sample_rate;
  Waterfalls drawn = {picture_of(look.upright, rate), picture_of(look.recorded, rate)};
  drawn.dechirped.rate = detection.line.drift;
  return drawn;
}

}  // namespace

std::map<std::size_t, Waterfalls> draw_waterfalls(
    const std::vector<const Source*>& sources, const std::vector<ResultSummary>& results,
    const std::vector<std::filesystem::path>& workunits, std::size_t most,
    std::vector<std::string>& problems) {
  const WorkunitShelf shelf(workunits, problems);
  const auto on_shelf = [&](const ResultSummary& result) { return shelf.find(result) != nullptr; };
  if (!shelf.empty() && std::none_of(results.begin(), results.end(), on_shelf)) {
    problems.push_back(fmt::format(
        "no waterfalls: no workunit given has the name, band and time of a result ({} is of '{}')",
        results.front().path.string(), results.front().header.name));
  }

  std::map<std::size_t, Waterfalls> drawn;
  survey::Looker looker;
  for (const auto& [path, places] : choose_sources(sources, results, shelf, most)) {
    try {
      const Workunit workunit = read_workunit(path);
      std::optional<SearchInput> input;
      for (const std::size_t place : places) {
        const Source& source = *sources[place];
        if (source.leader.kind != Kind::tone) {
          if (!input) input.emplace(flattened(workunit));
          drawn[place] = draw_group(*input, source, results[source.result]);
        } else if (auto waterfalls = draw_tone(workunit, source.leader, looker)) {
          drawn[place] = std::move(*waterfalls);
        }
      }
    } catch (const InputError& error) {
      problems.emplace_back(error.what());
    }
  }
  return drawn;
}

}  // namespace starsieve::sources
