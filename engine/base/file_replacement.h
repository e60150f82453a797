// Writing a file so that, however the process ends, it holds either the old bytes or all the new.
#pragma once

#include <filesystem>

#include "engine/base/file.h"

namespace starsieve {

// A symbolic link is followed, except on Windows. What cannot be replaced (a device, a pipe,
// /dev/stdout, or "-" for standard output) is written in place. Throws std::system_error, as File
// does.
class FileReplacement {
 public:
  explicit FileReplacement(const std::filesystem::path& path);
  FileReplacement(const FileReplacement&) = delete;
  FileReplacement& operator=(const FileReplacement&) = delete;
  ~FileReplacement();

  File& file() { return file_; }
  // Puts what was written in the old file's place, and closes it.
  void commit(bool sync);

 private:
  std::filesystem::path target_;  // what commit() replaces; empty when writing in place
  std::filesystem::path draft_;   // empty while the draft has no name
  File file_;
};

}  // namespace starsieve
