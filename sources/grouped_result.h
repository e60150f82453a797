// One result, read whole and grouped, and what the outputs do with it.
#pragma once

#include <deque>
#include <filesystem>
#include <string>
#include <vector>

#include "client/data/signal.h"
#include "client/data/workunit_header.h"
#include "tools/report/detection.h"
#include "tools/report/grouping.h"
#include "tools/report/recording.h"

namespace starsieve::report {

struct ResultSummary {
  std::filesystem::path path;
  WorkunitHeader header;  // unchecked
  Recording recording;
  PerKind<std::uint64_t> counts{};
  bool overflowed = false;
};

struct Findings {
  ResultSummary result;
  std::deque<Signal> signals;         // as reported, in the result's order
  std::vector<Detection> detections;  // one for each of those
  Grouping grouping;
  std::vector<Signal> bests;
};

// Throws InputError, whose message starts with the path.
Findings read_findings(const std::filesystem::path& path);

// An output takes the results one at a time, so memory does not grow with their signals.
class Output {
 public:
  virtual ~Output() = default;
  virtual void add(const Findings& findings) = 0;
  // `problems` has a message for each input that could not be used, and may be added to.
  virtual void finish(std::vector<std::string>& problems) = 0;
};

}  // namespace starsieve::report
