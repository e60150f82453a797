// What --stats prints: where the time went, and how much the judge was given.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "client/search/screen.h"
#include "client/search/search.h"

namespace starsieve {

struct RunStats {
  void add_backend(const std::string& name);
  void add_stages(std::span<const StageTime> times);
  void add(const RunStats& other);

  std::vector<std::string> backends;  // in order of first use
  std::uint64_t fallbacks = 0;
  std::uint64_t steps = 0;
  SearchStats search;
  std::vector<StageTime> stages;  // of the screens
  double read_seconds = 0;
  double flatten_seconds = 0;
  double setup_seconds = 0;  // making screens
  double checkpoint_seconds = 0;
  double write_seconds = 0;
};

// One `name: value` to a line. Scripts rely on the names.
std::string format_stats(const RunStats& stats, std::size_t threads, double total_seconds);

}  // namespace starsieve
