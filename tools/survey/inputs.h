// The recordings of a survey, checked before any is searched.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "recordings/splitter.h"
#include "sources/survey/scan.h"
#include "tools/common/console.h"
#include "tools/survey/options.h"

namespace starsieve::survey {

struct Input {
  bool is_pipe() const { return pipe.has_value(); }

  std::filesystem::path path;
  Scan scan;  // with its name and role, and no findings
  SplitOutline outline;
  std::string identity;  // all that its findings depend on, but for a pipe's samples
  // A pipe can be read only once, so it stays open. A file is opened for each pass.
  std::optional<Splitter> pipe;
};

// The on recordings come first. Throws InputError and UsageError. Call it before any thread starts.
std::vector<Input> open_inputs(const Options& options, Console& console);

}  // namespace starsieve::survey
