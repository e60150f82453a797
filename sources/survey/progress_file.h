// What a survey has found so far, kept so that it can go on after a kill.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>
#include <vector>

#include "sources/survey/scan.h"

namespace starsieve::survey {

// How far a scan's recording has been read. A pipe has no other mark to know it by than its bytes.
struct Bookmark {
  bool finished = false;
  std::uint32_t first_crc = 0;  // of its first workunit
  std::uint32_t crc = 0;        // of all that have been searched
};

struct Progress {
  std::vector<Scan> scans;
  std::vector<Bookmark> bookmarks;  // for each scan
};

// `identity` holds all that the findings depend on. The file appears whole or not at all.
void save_progress(const std::filesystem::path& path, std::string_view identity,
                   const Progress& progress);

// Fills in the scans, which keep their names. Returns false, and changes nothing, if the file is
// damaged or has another identity.
bool load_progress(const std::filesystem::path& path, std::string_view identity, Progress& progress);

std::uint32_t crc_of(std::string_view bytes, std::uint32_t before = 0);

}  // namespace starsieve::survey
