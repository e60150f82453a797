// The bytes of a file, unpacked on the way if its first two say that it is gzip.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "engine/base/workunit_header.h"

namespace starsieve {

// The system would not open or read the file, which says nothing about what it holds.
class UnreadableFile : public InputError {
 public:
  UnreadableFile(const std::string& message, int error)
      : InputError(message), error_number(error) {}
  int error_number;  // errno
};

// Throws InputError, without the path, if the file cannot be read, if its gzip stream is damaged,
// or once it has given more than `size_limit` bytes. Pipes will do.
class InputFile {
 public:
  InputFile(const std::filesystem::path& path, std::uint64_t size_limit);
  // Reads from memory, which has to outlive it.
  static InputFile of_bytes(std::string_view bytes, std::uint64_t size_limit);
  InputFile(InputFile&&) noexcept;
  ~InputFile();

  // Returns how many bytes it stored, which is 0 only at the end.
  std::size_t read(std::span<char> buffer);

 private:
  class Stream;
  explicit InputFile(std::unique_ptr<Stream> stream);
  std::unique_ptr<Stream> stream_;
};

}  // namespace starsieve
