#include "sources/page_data.h"

#include <fmt/core.h>

#include <cmath>
#include <unordered_map>

#include "config.h"
#include "sources/spelling.h"

namespace starsieve::sources {
namespace {

template <typename Count>
std::string counts_json(const PerKind<Count>& counts) {
  return json_list(
      counts, [](Count count) { return std::to_string(count); }, ",");
}

double finite_or_0(double value) { return std::isfinite(value) ? value : 0; }

std::string result_json(const ResultSummary& result, const GroupCounts& groups) {
  const WorkunitHeader& header = result.header;
  const Observation& observation = result.observation;
  return fmt::format("[{},{},{},{},{:.8g},{:.3f},{},{},{},{},{},{},{},{},{}]",
                     inert_json_string(header.name), inert_json_string(result.path.string()),
                     inert_json_string(header.receiver_name), observation.start,
                     observation.duration, finite_or_0(observation.low), observation.sample_rate,
                     header.pointing_unknown == 0, observation.gauss_points, result.overflowed,
                     counts_json(result.counts), groups[0], groups[1], groups[2], groups[3]);
}

std::string source_json(const Source* source) {
  const Group& group = source->group;
  return fmt::format("[{},{},{:.6g},{},{:.2f},{:.2f},{}]", static_cast<int>(group.verdict),
                     inert_json_string(group.reason), group.drift, group.drift_measured,
                     group.first_time, group.last_time, counts_json(group.counts));
}

std::string fields_of_kind(const Signal& s) {
  switch (s.kind) {
    case Kind::spike:
      break;
    case Kind::autocorr:
      return fmt::format(",{:.6g}", s.delay);
    case Kind::gaussian:
      return fmt::format(",{:.4g},{:.4g},{:.4g},{:.4g},{:.4g},\"{}\"", s.mean_power, s.sigma,
                         s.chisqr, s.null_chisqr, s.max_power, base64(s.pot));
    case Kind::pulse:
      return fmt::format(",{:.6g},{:.4g},{:.4g},\"{}\"", s.period, s.snr, s.thresh, base64(s.pot));
    case Kind::triplet:
      return fmt::format(",{:.6g}", s.period);
    case Kind::tone:
      return fmt::format(",{:.5g},{:.2g},{:.2g},{:.4g},{:.3g}", s.snr, s.snr_error, s.drift_error,
                         s.duration, s.width);
    case Kind::blank:
      break;
  }
  return "";
}

std::string signals_json(const PageData& data) {
  std::unordered_map<const Source*, std::int64_t> place_of = {{nullptr, -1}};
  for (std::size_t place = 0; place < data.sources.size(); ++place) {
    place_of[data.sources[place]] = place;
  }
  return json_list(data.rows, [&](const Row& row) {
    const Signal& s = row.signal;
    const Observation& observation = data.results[row.result].observation;
    return fmt::format("[{},{},{},{:.3f},{:.3f},{:.6g},{},{:.5g},{:.4g},{:.4f},{:.3f}{}]",
                       row.result, place_of.at(row.source.get()), static_cast<int>(s.kind),
                       observation.seconds_to(s.time),
                       s.detection_freq - finite_or_0(observation.low), s.chirp_rate, s.fft_len,
                       s.peak_power, row.strength, s.ra, s.decl, fields_of_kind(s));
  });
}

std::string picture_json(const Picture& p) {
  return fmt::format("[{},{},{},{},{},{},{},{:.4g},\"{}\"]", p.columns, p.rows, p.fft_len, p.rate,
                     p.centre, p.start_time, p.end_time, p.top, base64(p.levels));
}

}  // namespace

std::string to_json(const PageData& data) {
  const auto result = [&](const ResultSummary& one) {
    return result_json(one, data.group_counts[&one - data.results.data()]);
  };
  const auto blank = [&](const auto& entry) {
    const auto& [place, s] = entry;
    return fmt::format("[{},{:.3f},{:.1f},{:.4g},{:.4g},{:.4g},{:.3g},\"{}\"]", place,
                       data.results[place].observation.seconds_to(s.time), s.detection_freq,
                       s.chirp_rate, s.duration, s.width, s.share,
                       words_for(static_cast<BlankCause>(s.cause)));
  };
  const auto waterfalls = [](const auto& entry) {
    return fmt::format("[{},{},{}]", entry.first, picture_json(entry.second.dechirped),
                       picture_json(entry.second.recorded));
  };
  return fmt::format(R"({{"version":"{}","title":{},"workunitsGiven":{},"problems":{},)"
                     R"("results":{},"groups":{},"signals":{},"blanks":{},"waterfalls":{}}})",
                     PACKAGE_VERSION, inert_json_string(data.title), data.workunits_given,
                     json_list(data.problems, inert_json_string), json_list(data.results, result),
                     json_list(data.sources, source_json), signals_json(data),
                     json_list(data.blanks, blank), json_list(data.waterfalls, waterfalls));
}

}  // namespace starsieve::sources
