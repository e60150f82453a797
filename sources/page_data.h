// The page's data as JSON. page/data.js is its one reader, and unpacks the lists in this order.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "sources/selection.h"
#include "sources/waterfalls.h"

namespace starsieve::sources {

// Of all the groups, shown or not, for each Verdict.
using GroupCounts = std::array<std::uint64_t, 4>;

struct PageData {
  std::string title;
  std::vector<ResultSummary> results;
  std::vector<GroupCounts> group_counts;               // for each result
  std::vector<Row> rows;                               // as Selection::take orders them
  std::vector<const Source*> sources;                  // of the first rows, which lead them
  std::vector<std::pair<std::size_t, Signal>> blanks;  // each with its result
  bool workunits_given = false;
  std::map<std::size_t, Waterfalls> waterfalls;
  std::vector<std::string> problems;
};

std::string to_json(const PageData& data);

}  // namespace starsieve::sources
