// The latest bytes of every channel, on the disk: one stretch of a wide band is gigabytes.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/file.h"

namespace starsieve {

// One nameless file, so that it needs one descriptor and leaves nothing behind.
class Spool {
 public:
  // Each channel keeps the last `capacity` bytes of its stream.
  Spool(const std::filesystem::path& folder, int channels, std::int64_t capacity);

  void append(int channel, std::string_view bytes);
  // `position` counts from the start of the channel's stream.
  void read(int channel, std::int64_t position, std::span<char> bytes) const;

 private:
  struct Stream {
    std::int64_t written = 0;
    std::string pending;  // follows what is written
  };

  void write_pending(int channel);
  template <typename Transfer>
  void transfer(int channel, std::int64_t position, std::int64_t size, Transfer move) const;

  std::filesystem::path folder_;
  std::int64_t capacity_;
  std::size_t piece_;  // bytes gathered for one write
  std::vector<Stream> streams_;
  File file_;
};

}  // namespace starsieve
