// How much the judge was given, and where the time of a search went.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/screen/screen.h"

namespace starsieve {

struct SearchStats {
  void add_stages(std::span<const StageTime> times);
  void add(const SearchStats& other);

  std::uint64_t batches = 0;
  std::uint64_t rows = 0;       // that the steps hold, once for each kind sought in them
  std::uint64_t nominated = 0;  // by the screen, probes aside
  std::uint64_t judged = 0;     // of those; the rest were beaten first
  std::uint64_t probes = 0;
  double setup_seconds = 0;   // making screens
  double screen_seconds = 0;  // wall time spent submitting and waiting
  double judge_seconds = 0;
  double probe_seconds = 0;
  std::vector<StageTime> stages;  // of the screens
};

}  // namespace starsieve
