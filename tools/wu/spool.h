// The latest bytes of every channel, on the disk: one stretch of a wide band is gigabytes.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace starsieve::wu {

// One nameless file, so that it needs one descriptor and leaves nothing behind.
class Spool {
 public:
  // Each channel keeps the last `capacity` bytes of its stream.
  Spool(const std::filesystem::path& folder, std::int64_t capacity);
  Spool(const Spool&) = delete;
  Spool& operator=(const Spool&) = delete;
  ~Spool();

  // `position` counts from the start of the channel's stream.
  void write(int channel, std::int64_t position, std::string_view bytes);
  std::string read(int channel, std::int64_t position, std::int64_t size) const;

 private:
  template <typename Transfer>
  void transfer(int channel, std::int64_t position, std::int64_t size, Transfer move) const;
  [[noreturn]] void fail() const;

  std::filesystem::path folder_;
  std::int64_t capacity_;
  int descriptor_ = -1;
};

}  // namespace starsieve::wu
