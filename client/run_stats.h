// What --stats prints: where the time went, and how much the judge was given.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/judge/search_stats.h"

namespace starsieve {

struct RunStats {
  void add_backend(const std::string& name);
  void add(const RunStats& other);

  std::vector<std::string> backends;  // in order of first use
  std::uint64_t fallbacks = 0;
  std::uint64_t steps = 0;
  SearchStats search;
  double read_seconds = 0;
  double flatten_seconds = 0;
  double checkpoint_seconds = 0;
  double write_seconds = 0;
};

// One `name: value` to a line. Scripts rely on the names.
std::string format_stats(const RunStats& stats, std::size_t threads, double total_seconds);

}  // namespace starsieve
