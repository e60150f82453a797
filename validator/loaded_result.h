// A result in memory, cut down to what a comparison needs.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "formats/result_reader.h"
#include "validator/rules.h"
#include "validator/threshold.h"

namespace starsieve {

// The signals that can match one another: those of one kind, either reported or best.
struct SignalGroup {
  struct Origin {
    std::uint32_t number = 0;  // in the file, from 1
    ThresholdMargin threshold;
  };

  Kind kind = Kind::spike;
  bool best = false;
  std::vector<Point> points;
  std::vector<Origin> origins;

  std::string name() const { return (best ? "best_" : "") + std::string(name_of(kind)); }
};

struct LoadedResult {
  LoadedResult();
  void add(const Signal& signal, bool best);
  // The blank best Gaussian counts as a signal, but is no finding.
  bool found_nothing() const { return count == (info.blank_best_gaussian ? 1 : 0); }

  std::string path;  // printable
  ResultInfo info;
  std::array<SignalGroup, 2 * kAllKinds.size()> groups;
  std::size_t count = 0;
};

// Throws InputError for a file that is no whole result and, by strict rules, an impossible value.
LoadedResult load_result(const std::string& path, Rules rules);

}  // namespace starsieve
