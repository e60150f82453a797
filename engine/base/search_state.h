// All that a search carries from one step to the next. With the signals reported so far, it is
// what a checkpoint has to hold.
#pragma once

#include <cstdint>
#include <numeric>
#include <optional>
#include <vector>

#include "engine/base/signal.h"

namespace starsieve {

struct BestSignal {
  Signal signal;
  float score = 0;

  bool operator==(const BestSignal&) const = default;
};

// A path through the waterfall of one coarse rate, and the power summed along it.
struct TrackSum {
  std::int32_t rate = 0;   // in steps of TonePlan::rate_spacing
  std::int32_t start = 0;  // its half bin in the first spectrum
  std::int32_t slope = 0;  // its shear and shift; see TonePlan::column
  float sum = 0;

  bool operator==(const TrackSum&) const = default;
};

// The tone finder runs first. It reports nothing until it has been through all its rates.
struct ToneState {
  std::uint64_t next_rate = 0;  // in TonePlan's order
  std::vector<TrackSum>
      peaks;  // the highest so far, highest first; some may be under the threshold
  bool finished = false;

  bool operator==(const ToneState&) const = default;
};

struct SearchState {
  std::uint64_t next_step = 0;  // every step before it is done
  PerKind<std::uint64_t> reported{};
  PerKind<std::optional<BestSignal>> best{};
  bool gaussian_fitted = false;  // the first fit raises the gate for all later ones
  bool overflowed = false;       // max_signals was reached, which ends the search
  ToneState tones{};

  // Of the five kinds that max_signals limits.
  std::uint64_t reported_total() const {
    return std::accumulate(reported.begin(), reported.begin() + kKinds.size(), std::uint64_t{0});
  }

  bool operator==(const SearchState&) const = default;
};

}  // namespace starsieve
