#include "engine/base/file_replacement.h"

#include "engine/base/hidden_files.h"
#include "engine/base/windows/calls.h"

namespace starsieve {
namespace {

// NUL, CON and named pipes. Windows turns the first two into \\.\NAME, in any folder.
bool is_device(const std::filesystem::path& path) {
  std::error_code unknown;
  return absolute(path, unknown).native().starts_with(LR"(\\.\)");
}

}  // namespace

FileReplacement::FileReplacement(const std::filesystem::path& path) {
  if (path == "-") {
    file_ = windows::duplicate_standard(STD_OUTPUT_HANDLE);
    return;
  }
  if (is_device(path)) {
    file_ = windows::must_open(path, GENERIC_WRITE);
    return;
  }
  if (const DWORD found = GetFileAttributesW(path.c_str()); found != INVALID_FILE_ATTRIBUTES) {
    if (found & FILE_ATTRIBUTE_DIRECTORY) windows::fail(std::errc::is_a_directory);
    if (found & FILE_ATTRIBUTE_READONLY) windows::fail(std::errc::permission_denied);
  }
  if (!path.has_filename()) windows::fail(std::errc::no_such_file_or_directory);

  // No second writer can open a draft that is open, and an abandoned one is simply used again.
  target_ = path;
  for (int number = 0; !file_.is_open(); ++number) {
    draft_ = draft_name(target_, number);
    file_ = windows::try_open(draft_, GENERIC_WRITE, FILE_SHARE_DELETE, CREATE_ALWAYS);
    if (!file_.is_open() && (GetLastError() != ERROR_SHARING_VIOLATION || number == kMostDrafts)) {
      windows::fail();
    }
  }
}

FileReplacement::~FileReplacement() {
  if (!draft_.empty()) DeleteFileW(draft_.c_str());
}

void FileReplacement::commit(bool sync) {
  if (sync) file_.sync();
  if (!target_.empty()) {
    const DWORD manner = MOVEFILE_REPLACE_EXISTING | (sync ? MOVEFILE_WRITE_THROUGH : 0);
    if (!windows::patiently([&] { return MoveFileExW(draft_.c_str(), target_.c_str(), manner); })) {
      windows::fail();
    }
    draft_.clear();
  }
  file_ = {};
}

}  // namespace starsieve
