// The latest bytes of every channel, on the disk: one stretch of a wide band is gigabytes.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace starsieve {

// One nameless file, so that it needs one descriptor and leaves nothing behind.
class Spool {
 public:
  // Each channel keeps the last `capacity` bytes of its stream.
  Spool(const std::filesystem::path& folder, int channels, std::int64_t capacity);
  Spool(const Spool&) = delete;
  Spool& operator=(const Spool&) = delete;
  ~Spool();

  void append(int channel, std::string_view bytes);
  // `position` counts from the start of the channel's stream.
  std::string read(int channel, std::int64_t position, std::int64_t size) const;

 private:
  struct Stream {
    std::int64_t written = 0;
    std::string pending;  // follows what is written
  };

  void write_pending(int channel);
  template <typename Transfer>
  void transfer(int channel, std::int64_t position, std::int64_t size, Transfer move) const;
  [[noreturn]] void fail() const;

  std::filesystem::path folder_;
  std::int64_t capacity_;
  std::size_t piece_;  // bytes gathered for one write
  std::vector<Stream> streams_;
  int descriptor_ = -1;
};

}  // namespace starsieve
