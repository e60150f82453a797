#include "sources/grouped_result.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "formats/naming_errors.h"
#include "formats/result_reader.h"
#include "sources/tone_groups.h"

namespace starsieve::sources {
namespace {

// The field of a signal that no search can have written, or null.
const char* absurd_field(const Signal& s) {
  constexpr double kLargest = 1e30;
  if (!is_date(s.time)) return "time";
  if (s.fft_len < 1) return "fft_len";
  for (const auto& [name, value] : {std::pair{"peak_power", s.peak_power},
                                    {"freq", s.freq},
                                    {"chirp_rate", s.chirp_rate},
                                    {"detection_freq", s.detection_freq},
                                    {"period", s.period},
                                    {"delay", s.delay},
                                    {"sigma", s.sigma},
                                    {"null_chisqr", s.null_chisqr},
                                    {"snr", s.snr},
                                    {"thresh", s.thresh}}) {
    if (std::abs(value) > kLargest) return name;
  }
  return nullptr;
}

bool is_blank(const Signal& signal) { return signal.kind == Kind::blank; }

}  // namespace

GroupedResult read_grouped_result(const std::filesystem::path& path) {
  GroupedResult grouped;
  const auto keep = [&](const Signal& signal, bool best) {
    if (!best) {
      grouped.signals.push_back(signal);
    } else if (absurd_field(signal) == nullptr) {  // old workers write zeros for "none"
      grouped.bests.push_back(signal);
    }
  };
  ResultInfo info = read_result(path, {.on_signal = keep});

  double first_time = grouped.signals.empty() ? 0 : grouped.signals.front().time;
  std::size_t number = 0;
  for (const Signal& signal : grouped.signals) {
    ++number;
    if (const char* field = absurd_field(signal)) {
      throw InputError(fmt::format("{}: signal {} ({}) has an impossible <{}>", path.string(),
                                   number, name_of(signal.kind), field));
    }
    first_time = std::min(first_time, signal.time);
  }

  std::ranges::copy_if(grouped.signals, std::back_inserter(grouped.blanks), is_blank);
  std::erase_if(grouped.signals, is_blank);
  const std::vector<ToneGroup> tones =
      naming_errors(path, [&] { return group_tones(info.header, grouped.signals); });

  const Observation observation(info.header, first_time);
  info.header.coords = {};  // most of a header, which the page keeps for every result
  grouped.result = {path, std::move(info.header), observation, info.reported, info.overflowed};
  grouped.hits.reserve(grouped.signals.size());
  for (const Signal& signal : grouped.signals) grouped.hits.emplace_back(signal, observation);
  grouped.grouping = group_detections(grouped.hits, tones, observation, info.overflowed);
  return grouped;
}

}  // namespace starsieve::sources
