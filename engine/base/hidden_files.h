// The names of the drafts and locks that lie beside a file while it is written.
#pragma once

#include <filesystem>
#include <string>

namespace starsieve {

inline constexpr int kMostDrafts = 1000;  // of one file at one time

inline std::filesystem::path folder_of(const std::filesystem::path& path) {
  return path.has_parent_path() ? path.parent_path() : ".";
}

// .NAME.ENDING, cut to a length that every file system takes. A long NAME keeps both its ends,
// since either may be what tells it from its neighbours.
inline std::filesystem::path hidden_beside(const std::filesystem::path& path,
                                           const std::string& ending) {
  constexpr std::size_t kLongestName = 200;
  auto name = path.filename().native();
  if (name.size() > kLongestName) name.erase(kLongestName / 2, name.size() - kLongestName);
  return (folder_of(path) / ".").concat(name).concat("." + ending);
}

// Drafts have fixed names, so that the next run clears away what a killed one left.
inline std::filesystem::path draft_name(const std::filesystem::path& target, int number) {
  return hidden_beside(target, std::to_string(number) + ".part");
}

}  // namespace starsieve
