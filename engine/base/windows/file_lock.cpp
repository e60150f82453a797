#include "engine/base/file_lock.h"

#include "engine/base/hidden_files.h"
#include "engine/base/windows/calls.h"

namespace starsieve {

FileLock::FileLock(const std::filesystem::path& path)
    : path_(hidden_beside(path, "lock")),
      file_(windows::try_open(path_, GENERIC_WRITE, 0, OPEN_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE)) {
  if (!is_held() && GetLastError() != ERROR_SHARING_VIOLATION) windows::fail();
}

FileLock::~FileLock() = default;

}  // namespace starsieve
