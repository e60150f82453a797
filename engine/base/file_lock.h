// Keeps two processes from working on one file.
#pragma once

#include <filesystem>

#include "engine/base/file.h"

namespace starsieve {

// The file need not exist, and may be replaced: the lock is on a hidden one beside it. It ends with
// the process at the latest. Throws std::system_error, as File does.
class FileLock {
 public:
  explicit FileLock(const std::filesystem::path& path);  // does not wait
  FileLock(FileLock&&) = default;
  ~FileLock();

  bool is_held() const { return file_.is_open(); }  // if not, another has it

 private:
  std::filesystem::path path_;
  File file_;
};

}  // namespace starsieve
