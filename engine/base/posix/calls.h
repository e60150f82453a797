// What the files of this folder share.
#pragma once

#include <fcntl.h>
#include <sys/stat.h>

#include <cerrno>
#include <filesystem>
#include <system_error>

#include "engine/base/file.h"

namespace starsieve::posix {

[[noreturn]] inline void fail() { throw std::system_error(errno, std::generic_category()); }

// Repeats a call that a signal cut short, and throws if it fails.
template <typename Call>
auto checked(Call call) {
  while (true) {
    const auto result = call();
    if (result >= 0) return result;
    if (errno != EINTR) fail();
  }
}

inline int descriptor_of(const File& file) { return static_cast<int>(file.handle()); }

// A closed file, with errno set, if it cannot be opened.
inline File try_open(const std::filesystem::path& path, int flags) {
  constexpr mode_t kNewFileMode = 0666;  // less the umask
  return File(open(path.c_str(), flags | O_CLOEXEC, kNewFileMode));
}

inline File must_open(const std::filesystem::path& path, int flags) {
  File file = try_open(path, flags);
  if (!file.is_open()) fail();
  return file;
}

// Whether `path` still leads to `file`.
inline bool is_named(const File& file, const std::filesystem::path& path) {
  struct stat held {};
  struct stat named {};
  return fstat(descriptor_of(file), &held) == 0 && lstat(path.c_str(), &named) == 0 &&
         held.st_dev == named.st_dev && held.st_ino == named.st_ino;
}

// The last link may dangle. A loop is left for the next call to report.
std::filesystem::path follow_links(std::filesystem::path path);

// False only if another process has the lock: where a file system has no locks, nobody has.
bool try_lock(const File& file);

}  // namespace starsieve::posix
