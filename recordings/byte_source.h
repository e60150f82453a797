// The bytes of a file or a pipe, read once from start to end.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace starsieve {

class ByteSource {
 public:
  // "-" is standard input. On a pipe, which may be a live receiver's, the first Ctrl-C only ends
  // the input, so that what has arrived is kept.
  explicit ByteSource(const std::filesystem::path& path);
  ByteSource(const ByteSource&) = delete;
  ByteSource& operator=(const ByteSource&) = delete;
  ~ByteSource();

  // These give less than was asked for only at the end.
  std::size_t read(std::span<char> buffer);
  std::string read(std::size_t count);
  std::string_view peek(std::size_t count);
  std::uint64_t skip(std::uint64_t count);

  std::uint64_t position() const { return position_; }
  std::optional<std::uint64_t> size() const { return size_; }  // a pipe has none

 private:
  std::size_t read_fresh(std::span<char> buffer);
  bool await_bytes();
  [[noreturn]] void fail() const;

  std::string name_;
  int descriptor_;
  std::optional<std::uint64_t> size_;
  std::uint64_t position_ = 0;
  std::string peeked_;
  bool interrupted_ = false;
};

}  // namespace starsieve
