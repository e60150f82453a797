// What the search of one recording has found so far, kept so that it can go on after a kill.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>
#include <vector>

#include "sources/survey/scan.h"

namespace starsieve::survey {

// How far a scan's recording has been searched.
struct Bookmark {
  bool finished = false;
  std::vector<std::uint64_t> workunits;  // a hash of each, in order
};

// `identity` holds all that the findings depend on. The file appears whole or not at all.
void save_progress(const std::filesystem::path& path, std::string_view identity, const Scan& scan,
                   const Bookmark& bookmark);

// Fills in the scan, which is now the `number`-th, and keeps its name and role. Returns false, and
// changes nothing, if the file is missing, damaged or has another identity.
bool load_progress(const std::filesystem::path& path, std::string_view identity,
                   std::int64_t number, Scan& scan, Bookmark& bookmark);

}  // namespace starsieve::survey
