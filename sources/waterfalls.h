// Chooses the sources that get waterfalls, and draws them from their workunits.
#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "sources/picture.h"
#include "sources/selection.h"

namespace starsieve::sources {

struct Waterfalls {
  Picture dechirped;
  Picture recorded;
};

// For up to `most` of `sources`, which are in order of rank, by their place in it. Adds to
// `problems` a message for each workunit that cannot be used.
std::map<std::size_t, Waterfalls> draw_waterfalls(
    const std::vector<const Source*>& sources, const std::vector<ResultSummary>& results,
    const std::vector<std::filesystem::path>& workunits, std::size_t most,
    std::vector<std::string>& problems);

}  // namespace starsieve::sources
