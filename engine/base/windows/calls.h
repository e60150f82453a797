// What the files of this folder share.
#pragma once

#define WIN32_LEAN_AND_MEAN
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>

#include <filesystem>
#include <system_error>

#include "engine/base/file.h"

namespace starsieve::windows {

// As an errno wherever one fits, so that messages are the same on every system.
[[noreturn]] inline void fail(DWORD error = GetLastError()) {
  const std::error_condition known = std::system_category().default_error_condition(error);
  throw std::system_error(known.value(), known.category());
}

[[noreturn]] inline void fail(std::errc error) {
  throw std::system_error(std::make_error_code(error));
}

inline HANDLE handle_of(const File& file) { return reinterpret_cast<HANDLE>(file.handle()); }

inline constexpr DWORD kShareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

// A closed file, with the last error set, if it cannot be opened.
inline File try_open(const std::filesystem::path& path, DWORD access, DWORD sharing, DWORD creation,
                     DWORD flags = FILE_ATTRIBUTE_NORMAL) {
  return File(reinterpret_cast<File::Handle>(
      CreateFileW(path.c_str(), access, sharing, nullptr, creation, flags, nullptr)));
}

// Of a file that has to exist.
File must_open(const std::filesystem::path& path, DWORD access);

// `stream` is STD_INPUT_HANDLE or the like.
File duplicate_standard(DWORD stream);

// Virus scanners and indexers open a new file for a moment, and Windows refuses others meanwhile.
template <typename Call>
bool patiently(Call call) {
  constexpr int kMostTries = 40;
  constexpr DWORD kPauseMs = 50;
  for (int tries = 1; !call(); ++tries) {
    const DWORD error = GetLastError();
    const bool busy = error == ERROR_SHARING_VIOLATION || error == ERROR_ACCESS_DENIED;
    if (!busy || tries == kMostTries) return false;
    Sleep(kPauseMs);
  }
  return true;
}

}  // namespace starsieve::windows
