// All that a search carries from one step to the next. With the signals reported so far, it is
// what a checkpoint has to hold.
#pragma once

#include <cstdint>
#include <numeric>
#include <optional>

#include "engine/base/signal.h"

namespace starsieve {

struct BestSignal {
  Signal signal;
  float score = 0;

  bool operator==(const BestSignal&) const = default;
};

struct SearchState {
  std::uint64_t next_step = 0;  // every step before it is done
  PerKind<std::uint64_t> reported{};
  PerKind<std::optional<BestSignal>> best{};
  bool gaussian_fitted = false;  // the first fit raises the gate for all later ones
  bool overflowed = false;       // max_signals was reached, which ends the search

  std::uint64_t reported_total() const {
    return std::accumulate(reported.begin(), reported.end(), std::uint64_t{0});
  }

  bool operator==(const SearchState&) const = default;
};

}  // namespace starsieve
