// A run of bytes that is read from start to end.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace starsieve {

class ByteSource {
 public:
  ByteSource() = default;
  ByteSource(const ByteSource&) = delete;
  ByteSource& operator=(const ByteSource&) = delete;
  virtual ~ByteSource() = default;

  // These give less than was asked for only at the end.
  std::size_t read(std::span<char> buffer);
  std::string read(std::size_t count);
  std::string_view peek(std::size_t count);  // valid until the next call
  std::uint64_t skip(std::uint64_t count);

  std::uint64_t position() const { return position_; }
  virtual std::optional<std::uint64_t> size() const = 0;  // a pipe has none
  // What was wrong with the bytes read so far.
  virtual std::vector<std::string> warnings() const { return {}; }

 protected:
  virtual std::size_t read_fresh(std::span<char> buffer) = 0;
  virtual std::uint64_t skip_fresh(std::uint64_t count);
  void restart() { position_ = 0, peeked_.clear(); }

 private:
  std::uint64_t position_ = 0;
  std::string peeked_;
};

}  // namespace starsieve
