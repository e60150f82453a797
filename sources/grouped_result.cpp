#include "tools/report/findings.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "client/formats/result_reader.h"

namespace starsieve::report {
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

}  // namespace

Findings read_findings(const std::filesystem::path& path) {
  Findings findings;
  const auto keep = [&](const Signal& signal, bool best) {
    if (!best) {
      findings.signals.push_back(signal);
    } else if (absurd_field(signal) == nullptr) {  // old workers write zeros for "none"
      findings.bests.push_back(signal);
    }
  };
  ResultInfo info = read_result(path, {.on_signal = keep});

  double first_time = findings.signals.empty() ? 0 : findings.signals.front().time;
  std::size_t number = 0;
  for (const Signal& signal : findings.signals) {
    ++number;
    if (const char* field = absurd_field(signal)) {
      throw InputError(fmt::format("{}: signal {} ({}) has an impossible <{}>", path.string(),
                                   number, name_of(signal.kind), field));
    }
    first_time = std::min(first_time, signal.time);
  }

  const Recording recording(info.header, first_time);
  info.header.coords = {};  // most of a header, which the page keeps for every result
  findings.result = {path, std::move(info.header), recording, info.reported, info.overflowed};
  findings.detections.reserve(findings.signals.size());
  for (const Signal& signal : findings.signals) findings.detections.emplace_back(signal, recording);
  findings.grouping = group_detections(findings.detections, recording);
  return findings;
}

}  // namespace starsieve::report
