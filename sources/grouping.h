// Gathers the detections of each source, which a search reports at many rates, lengths and times.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sources/hit.h"
#include "sources/observation.h"

namespace starsieve::sources {

struct Group {
  std::uint32_t leader = 0;  // its strongest detection
  PerKind<std::uint32_t> counts{};
  double strength = 0;        // the leader's
  double drift = 0;           // Hz/s
  double freq = 0;            // Hz, at the leader's time
  double first_time = 0;      // s from the start of the recording
  double last_time = 0;       // s
  bool interference = false;  // it does not drift
};

// Groups that drift come first, and within each class the stronger.
constexpr bool ranks_above(const Group& a, const Group& b) {
  return a.interference != b.interference ? b.interference : a.strength > b.strength;
}

struct Grouping {
  std::vector<Group> groups;               // in order of rank
  std::vector<std::uint32_t> group_of;     // for each detection
  std::vector<std::uint32_t> by_strength;  // the detections, strongest first
};

Grouping group_detections(std::span<const Hit> hits, const Observation& observation);

}  // namespace starsieve::sources
