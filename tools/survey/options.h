// The command line of starsieve-survey.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "recordings/split_options.h"
#include "tools/common/backends.h"

namespace starsieve::survey {

struct Options {
  std::vector<std::filesystem::path> on;  // recordings, or with `from_results` results and folders
  std::vector<std::filesystem::path> off;
  std::filesystem::path output;
  bool from_results = false;
  std::vector<std::filesystem::path> workunits;  // files and folders

  SplitOptions split;       // its false_alarms are those of the whole survey
  std::string split_flags;  // as they were given, less --false-alarms
  BackendOptions backend;
  std::size_t threads = 1;
  double checkpoint_seconds = 1;

  std::size_t waterfalls = 100;
  std::string title;
  bool quiet = false;
};

// Returns nothing after --help or --version. Throws UsageError.
std::optional<Options> parse_options(int argc, char** argv);

}  // namespace starsieve::survey
