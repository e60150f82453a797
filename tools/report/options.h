// The command line of starsieve-report.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

#include "sources/page.h"

namespace starsieve::report {

enum class Format : std::uint8_t { html, csv, json };

struct Destination {
  std::filesystem::path path;
  Format format = Format::html;
};

struct Options {
  std::vector<std::filesystem::path> results;  // files; folders have been looked into
  std::vector<Destination> destinations;
  sources::PageOptions page;
  bool with_bests = false;
  bool quiet = false;
};

// Returns nothing after --help or --version. Throws on a command line that cannot be followed.
std::optional<Options> parse_options(int argc, char** argv);

}  // namespace starsieve::report
