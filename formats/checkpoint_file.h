// A file that is read and written in place, which is all that a checkpoint needs of the system.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace starsieve {

// Throws OutputError.
class InPlaceFile {
 public:
  explicit InPlaceFile(const std::filesystem::path& path);  // which has to exist
  InPlaceFile(const InPlaceFile&) = delete;
  InPlaceFile& operator=(const InPlaceFile&) = delete;
  ~InPlaceFile();

  // Gives fewer bytes only at the end of the file.
  std::string read(std::uint64_t offset, std::size_t count) const;
  // Returns once the bytes are on the disk.
  void write_and_sync(std::uint64_t offset, std::string_view bytes);

 private:
  [[noreturn]] void fail(std::string_view action) const;

  std::filesystem::path path_;
  int descriptor_;
};

}  // namespace starsieve
