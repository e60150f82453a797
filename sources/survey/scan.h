// One recording of a survey, and all that its search has found.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sources/survey/coverage.h"
#include "sources/survey/detection.h"

namespace starsieve::survey {

// How the scan's longest workunit was searched. Shorter ones reach less deep.
struct Reach {
  double stretch_seconds = 0;
  double spectrum_seconds = 0;
  double max_drift = 0;  // Hz/s
  double polarisations = 1;
  double least_surprise = 0;  // of the tones that its result lists
};

// Plain numbers, which a checkpoint keeps as they lie in memory.
struct ScanTotals {
  double start = 0;  // s of UTC since 1970
  bool pointing_known = false;
  double ra = 0;   // hours
  double dec = 0;  // degrees
  Reach reach;
  std::int64_t workunits = 0;
  std::int64_t samples = 0;
  double sums = 0;  // each is a chance for noise to pass the threshold
};

struct Scan {
  std::string name;
  std::string target;  // what the telescope looked at, if the recording says
  bool off = false;
  ScanTotals totals;
  std::vector<Patch> searched;
  std::vector<Patch> blanked;
  std::vector<Detection> detections;
  std::vector<std::string> warnings;
};

// The surprise that noise alone reaches `false_alarms` times in all these scans together.
double surprise_needed(std::span<const Scan> scans, double false_alarms);

// A search finds nearly every tone that is this many times as strong as its faintest, even if the
// receiver was a little less sensitive than when the tone was measured.
inline constexpr double kSurelyFound = 2;

// The snr at which about half of all steady tones have that surprise.
double faintest_snr(const Reach& reach, double surprise);

}  // namespace starsieve::survey
