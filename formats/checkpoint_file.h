// What a checkpoint needs of the system, with errors that name it. Both throw OutputError.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "engine/base/file.h"
#include "engine/base/file_lock.h"

namespace starsieve {

// Fails if nothing could be saved at `path`, or if another run has it. Changes nothing there.
FileLock lock_checkpoint(const std::filesystem::path& path);

// A file that is read and written in place.
class InPlaceFile {
 public:
  explicit InPlaceFile(const std::filesystem::path& path);  // which has to exist

  // Gives fewer bytes only at the end of the file.
  std::string read(std::uint64_t offset, std::size_t count) const;
  // Returns once the bytes are on the disk.
  void write_and_sync(std::uint64_t offset, std::string_view bytes);

 private:
  std::filesystem::path path_;
  File file_;
};

}  // namespace starsieve
