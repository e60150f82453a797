// Scans from results that were computed elsewhere.
#pragma once

#include <filesystem>
#include <set>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "engine/base/signal.h"
#include "engine/base/workunit_header.h"
#include "sources/survey/scan.h"

namespace starsieve::survey {

// Sorts results into a scan for each recording that they were cut from, in any order.
class ResultScans {
 public:
  // Returns the place of the result's scan. A workunit that is there already, as BOINC's second
  // copy is, adds nothing. Throws InputError if it was not searched for tones, or makes no sense.
  std::size_t add(const WorkunitHeader& header, std::span<const Signal> signals, bool off);

  // Whether the workunit was cut from that scan's recording.
  bool holds(std::size_t scan, const WorkunitHeader& header) const;

  std::vector<Scan> scans;

 private:
  std::vector<std::string> recordings_;  // for each scan, its name in the headers
  std::set<std::tuple<std::size_t, double, double>> added_;  // scan, time and frequency
};

}  // namespace starsieve::survey
