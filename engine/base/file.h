// An open file or pipe: bytes as they are, with 64-bit offsets, on every system.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string_view>
#include <utility>

namespace starsieve {

// Whatever fails throws std::system_error. Its code().message() is the reason without the path, and
// its code().value() an errno wherever one fits.
class File {
 public:
  using Handle = std::intptr_t;  // a descriptor, or a HANDLE of Windows

  static File open_to_read(const std::filesystem::path& path);
  static File open_to_update(const std::filesystem::path& path);  // which has to exist
  static File standard_input();
  // Empty, for reading and writing, and gone once it is closed, however the process ends.
  static File scratch_in(const std::filesystem::path& folder);

  File() = default;
  explicit File(Handle owned) : handle_(owned) {}
  File(File&& other) noexcept : handle_(std::exchange(other.handle_, kClosed)) {}
  File& operator=(File&& other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
  }
  ~File();

  bool is_open() const { return handle_ != kClosed; }
  Handle handle() const { return handle_; }
  bool is_terminal() const;
  std::optional<std::uint64_t> size() const;  // only a regular file has one

  // Waits for at least one byte, and returns how many it stored: 0 only at the end.
  std::size_t read_some(std::span<char> buffer);
  void write(std::string_view bytes);
  std::uint64_t position() const;
  void seek(std::uint64_t position);

  // Several threads may call these two at once. After them, position() is unknown until a seek().
  // Fewer bytes than asked for come only at the end of the file.
  std::size_t read_at(std::uint64_t offset, std::span<char> buffer) const;
  void write_at(std::uint64_t offset, std::string_view bytes);

  // Returns once what was written is on the disk, if there is a disk.
  void sync();

 private:
  static constexpr Handle kClosed = -1;

  Handle handle_ = kClosed;
};

// Makes the first Ctrl-C end the input from a pipe, so that what has arrived can be kept. The
// second ends the process. It has to be made before any other thread, since they inherit the mask.
class InputInterrupt {
 public:
  InputInterrupt();

  // Call it before each read. It returns false from the first Ctrl-C on.
  bool wait_for_bytes(const File& pipe);

 private:
  bool interrupted_ = false;
};

}  // namespace starsieve
