// The HTML page: the files under page/, with the report's data as JSON between them.
#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "sources/grouped_result.h"

namespace starsieve::sources {

struct PageOptions {
  std::string title;  // by default the workunit's name, or the number of results
  std::vector<std::filesystem::path> workunits;
  std::size_t most_signals = 8000;
  std::size_t most_waterfalls = 12;
};

std::unique_ptr<Output> make_page(const std::filesystem::path& path, PageOptions options);

}  // namespace starsieve::sources
