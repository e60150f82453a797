// One result, read whole and grouped, and what the outputs do with it.
#pragma once

#include <deque>
#include <filesystem>
#include <string>
#include <vector>

#include "engine/base/signal.h"
#include "engine/base/workunit_header.h"
#include "sources/grouping.h"
#include "sources/hit.h"
#include "sources/observation.h"

namespace starsieve::sources {

struct ResultSummary {
  std::filesystem::path path;
  WorkunitHeader header;  // unchecked
  Observation observation;
  PerKind<std::uint64_t> counts{};
  bool overflowed = false;
};

struct GroupedResult {
  ResultSummary result;
  std::deque<Signal> signals;  // as reported, in the result's order, less the blanks
  std::vector<Hit> hits;       // one for each of those
  Grouping grouping;
  std::vector<Signal> blanks;
  std::vector<Signal> bests;
};

// Throws InputError, whose message starts with the path.
GroupedResult read_grouped_result(const std::filesystem::path& path);

// An output takes the results one at a time, so memory does not grow with their signals.
class Output {
 public:
  virtual ~Output() = default;
  virtual void add(const GroupedResult& grouped) = 0;
  // `problems` has a message for each input that could not be used, and may be added to.
  virtual void finish(std::vector<std::string>& problems) = 0;
};

}  // namespace starsieve::sources
