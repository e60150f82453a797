// The worker's command line.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "formats/overrides.h"
#include "tools/common/backends.h"

namespace starsieve {

inline constexpr std::size_t kMostThreads = 1024;

enum class Action : std::uint8_t { search, estimate, self_test, list_devices, list_simd, print };

struct Options {
  Action action = Action::search;
  std::string text;  // for Action::print: the help or the version

  std::vector<std::filesystem::path> workunits;  // none in a BOINC slot
  std::filesystem::path output;
  std::filesystem::path checkpoint;
  std::optional<double> checkpoint_seconds;
  Overrides overrides;
  BackendOptions backend;
  std::string simd_target;  // empty for the best
  std::optional<std::size_t> threads;
  bool force = false;
  bool quiet = false;
  bool stats = false;
};

// `arguments` leaves out the program's name. Throws UsageError.
Options parse_options(const std::vector<std::string>& arguments);

// Such as "starsieve 1.0.0".
std::string program_version();

}  // namespace starsieve
