#include "engine/base/file_lock.h"

#include <sys/file.h>
#include <unistd.h>

#include <utility>

#include "engine/base/hidden_files.h"
#include "engine/base/posix/calls.h"

namespace starsieve {

bool posix::try_lock(const File& file) {
  return flock(descriptor_of(file), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

FileLock::FileLock(const std::filesystem::path& path)
    : path_(hidden_beside(posix::follow_links(path), "lock")) {
  while (!is_held()) {
    // NFS locks only what is open for writing. What another user's killed run left may not be.
    File file = posix::try_open(path_, O_CREAT | O_RDWR | O_NOFOLLOW);
    if (!file.is_open()) file = posix::must_open(path_, O_CREAT | O_RDONLY | O_NOFOLLOW);
    if (!posix::try_lock(file)) return;
    // Its last holder may have removed it since it was opened.
    if (posix::is_named(file, path_)) file_ = std::move(file);
  }
}

FileLock::~FileLock() {
  if (is_held()) unlink(path_.c_str());
}

}  // namespace starsieve
