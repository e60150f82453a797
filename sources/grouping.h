// Gathers the detections of each source, which a search reports at many rates, lengths and times.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "sources/hit.h"
#include "sources/observation.h"

namespace starsieve::sources {

enum class Verdict : std::uint8_t { candidate, faint, undecided, interference };

struct Group {
  std::uint32_t leader = 0;  // its strongest tone, or else its strongest detection
  PerKind<std::uint32_t> counts{};
  double strength = 0;    // the leader's
  double drift = 0;       // Hz/s
  double freq = 0;        // Hz, at the leader's time
  double first_time = 0;  // s from the start of the recording
  double last_time = 0;   // s
  bool drift_measured = true;
  Verdict verdict = Verdict::candidate;
  std::string reason{};

  bool interference() const { return verdict == Verdict::interference; }
};

// The tones of one source, the strongest first, and what the survey's rules make of them.
struct ToneGroup {
  std::vector<std::uint32_t> members;
  bool drift_measured = true;
  bool interference = false;
  std::string reason;
};

// Interference comes last, and within each class the stronger first.
inline bool ranks_above(const Group& a, const Group& b) {
  return a.interference() != b.interference() ? b.interference() : a.strength > b.strength;
}

struct Grouping {
  std::vector<Group> groups;               // in order of rank
  std::vector<std::uint32_t> group_of;     // for each detection
  std::vector<std::uint32_t> by_strength;  // the detections, strongest first
};

// Every tone among the hits has to be in one of `tones`.
Grouping group_detections(std::span<const Hit> hits, std::span<const ToneGroup> tones,
                          const Observation& observation, bool overflowed);

}  // namespace starsieve::sources
