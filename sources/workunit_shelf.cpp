#include "sources/workunit_shelf.h"

#include <cmath>

#include "formats/workunit.h"

namespace starsieve::sources {

WorkunitShelf::WorkunitShelf(const std::vector<std::filesystem::path>& paths,
                             std::vector<std::string>& problems) {
  for (const std::filesystem::path& path : paths) {
    try {
      const WorkunitHeader header = read_workunit_header(path).header;
      by_name_.emplace(header.name, Entry{path, header.base, header.time_recorded_jd});
    } catch (const InputError& error) {
      problems.emplace_back(error.what());
    }
  }
}

const std::filesystem::path* WorkunitShelf::find(const ResultSummary& result) const {
  // Other workers echo the header in fewer digits.
  constexpr double kHertz = 1;
  constexpr double kSeconds = 1;
  for (auto [at, end] = by_name_.equal_range(result.header.name); at != end; ++at) {
    const Entry& entry = at->second;
    if (std::abs(entry.base - result.header.base) < kHertz &&
        std::abs(result.observation.seconds_to(entry.start)) < kSeconds) {
      return &entry.path;
    }
  }
  return nullptr;
}

}  // namespace starsieve::sources
