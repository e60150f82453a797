// The workunits that the user gave, and which result each belongs to.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "sources/grouped_result.h"

namespace starsieve::sources {

class WorkunitShelf {
 public:
  // Reads only the headers. Adds to `problems` a message for each file that cannot be used.
  WorkunitShelf(const std::vector<std::filesystem::path>& paths,
                std::vector<std::string>& problems);

  // The workunit of the same name, band and time, or null.
  const std::filesystem::path* find(const ResultSummary& result) const;

  bool empty() const { return by_name_.empty(); }

 private:
  struct Entry {
    std::filesystem::path path;
    double base = 0;   // Hz
    double start = 0;  // Julian day
  };
  std::multimap<std::string, Entry> by_name_;
};

}  // namespace starsieve::sources
