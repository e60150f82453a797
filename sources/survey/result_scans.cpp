#include "sources/survey/result_scans.h"

#include "formats/header_check.h"
#include "sources/survey/findings.h"

namespace starsieve::survey {
namespace {

// A workunit that was not cut from a recording is one itself.
const std::string& recording_of(const WorkunitHeader& header) {
  return header.recording_name.empty() ? header.name : header.recording_name;
}

}  // namespace

bool ResultScans::holds(std::size_t scan, const WorkunitHeader& header) const {
  constexpr double kSameStart = 0.1;  // s
  return recordings_[scan] == recording_of(header) &&
         std::abs(scans[scan].totals.start - recording_start(header)) < kSameStart;
}

std::size_t ResultScans::add(const WorkunitHeader& header, std::span<const Signal> signals,
                             bool off) {
  if (header.analysis.tone_fft_len == 0) {
    throw InputError(
        "its workunit was not searched for tones; cut the recording with starsieve-wu split "
        "--depth, or show this result with starsieve-report");
  }
  check_header(header);
  std::size_t scan = 0;
  while (scan < scans.size() && !(scans[scan].off == off && holds(scan, header))) ++scan;
  const std::tuple key(scan, header.time_recorded_jd, header.base);
  if (added_.contains(key)) return scan;
  if (scan < scans.size()) {
    add_findings(scans[scan], static_cast<std::int64_t>(scan), header, signals);
  } else {
    Scan fresh;
    fresh.name = recording_of(header);
    fresh.off = off;
    add_findings(fresh, static_cast<std::int64_t>(scan), header, signals);
    recordings_.push_back(fresh.name);
    scans.push_back(std::move(fresh));
  }
  added_.insert(key);
  return scan;
}

}  // namespace starsieve::survey
