// Why a pair is not strongly similar, in the terms that both kinds of output use.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "validator/comparison.h"

namespace starsieve {

struct PairReport {
  std::array<const LoadedResult*, 2> results{};
  Rules rules = Rules::strict;
  Comparison comparison;
};

struct FailedField {
  std::string_view name;
  double value = 0;
  double nearest_value = 0;
  double share = 0;  // of the tolerance; 0 for a field that has to be equal
};

struct Explanation {
  const SignalGroup& group;
  const SignalGroup& other_group;
  std::vector<FailedField> failed;  // worst first; none if the nearest is another signal's mate
};

Explanation explain(const PairReport& report, const Unmatched& unmatched);

// What else a reader should know about the pair.
std::vector<std::string> notes_on(const PairReport& report);

// Those fields by which a person finds a signal.
inline constexpr std::array<std::string_view, 5> kIdentifyingFields = {
    "fft_len", "chirp_rate", "freq", "time", "peak_power"};

}  // namespace starsieve
