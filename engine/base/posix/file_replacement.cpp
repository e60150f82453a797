#include "engine/base/file_replacement.h"

#include <sys/file.h>
#include <unistd.h>

#include <charconv>
#include <cstdio>
#include <optional>
#include <string>

#include "engine/base/hidden_files.h"
#include "engine/base/posix/calls.h"

namespace starsieve {
namespace {

namespace fs = std::filesystem;

// /dev/stdout is a link to such a name. Replacing the file behind it would undo a shell's >>.
std::optional<int> named_descriptor(const fs::path& path) {
  if (path == "-") return STDOUT_FILENO;
  if (folder_of(path) != "/proc/self/fd" && folder_of(path) != "/dev/fd") return std::nullopt;
  const std::string name = path.filename();
  int number = 0;
  const auto [end, error] = std::from_chars(name.data(), name.data() + name.size(), number);
  if (error != std::errc{} || *end != '\0') return std::nullopt;
  return number;
}

std::string link_to(const File& file) { return "/proc/self/fd/" + std::to_string(file.handle()); }

// A file with no name vanishes with its process. Not every system or file system has them.
File open_nameless([[maybe_unused]] const fs::path& folder) {
#ifdef O_TMPFILE
  File file = posix::try_open(folder, O_TMPFILE | O_WRONLY);
  if (file.is_open() && access(link_to(file).c_str(), F_OK) == 0) return file;
#endif
  return {};
}

// A writer locks its draft, so one that can be locked was left by a process that died.
void remove_if_abandoned(const fs::path& draft) {
  const File file = posix::try_open(draft, O_WRONLY | O_NOFOLLOW | O_NONBLOCK);
  if (file.is_open() && flock(posix::descriptor_of(file), LOCK_EX | LOCK_NB) == 0 &&
      posix::is_named(file, draft)) {
    unlink(draft.c_str());
  }
}

// The first name at which `create` succeeds. It has to set errno if it does not.
template <typename Create>
fs::path claim_draft_name(const fs::path& target, Create create) {
  for (int number = 0;; ++number) {
    fs::path draft = draft_name(target, number);
    remove_if_abandoned(draft);
    if (create(draft)) return draft;
    if (errno != EEXIST || number == kMostDrafts) posix::fail();
  }
}

// Fails with EEXIST also if another writer took the file for abandoned before it was locked.
bool create_locked(const fs::path& draft, File& file) {
  file = posix::try_open(draft, O_CREAT | O_EXCL | O_WRONLY);
  if (!file.is_open()) return false;
  if (posix::try_lock(file) && posix::is_named(file, draft)) return true;
  file = {};
  errno = EEXIST;
  return false;
}

// Makes the rename last. Some file systems cannot, and the file is whole either way.
void sync_folder(const fs::path& path) {
  const File folder = posix::try_open(path, O_RDONLY);
  if (folder.is_open()) fsync(posix::descriptor_of(folder));
}

}  // namespace

fs::path posix::follow_links(fs::path path) {
  constexpr int kMostLinks = 64;
  for (int links = 0; links < kMostLinks && !named_descriptor(path); ++links) {
    std::error_code no_link;
    const fs::path next = fs::read_symlink(path, no_link);
    if (no_link) break;
    path = folder_of(path) / next;
  }
  return path;
}

FileReplacement::FileReplacement(const fs::path& path) {
  const fs::path target = posix::follow_links(path);
  if (const auto inherited = named_descriptor(target)) {
    file_ = File(posix::checked([&] { return fcntl(*inherited, F_DUPFD_CLOEXEC, 0); }));
    return;
  }
  struct stat existing {};
  const bool exists = stat(path.c_str(), &existing) == 0;
  if (!exists && (errno != ENOENT || !target.has_filename())) posix::fail();
  if (exists && !S_ISREG(existing.st_mode)) {
    file_ = posix::must_open(path, O_WRONLY);
    return;
  }
  if (exists && access(path.c_str(), W_OK) != 0) posix::fail();

  target_ = target;
  file_ = open_nameless(folder_of(target_));
  if (file_.is_open()) {
    posix::try_lock(file_);
  } else {
    draft_ = claim_draft_name(target_,
                              [&](const fs::path& draft) { return create_locked(draft, file_); });
  }
  if (exists) fchmod(posix::descriptor_of(file_), existing.st_mode & ACCESSPERMS);
}

FileReplacement::~FileReplacement() {
  if (!draft_.empty()) unlink(draft_.c_str());
}

void FileReplacement::commit(bool sync) {
  if (sync) file_.sync();
  if (!target_.empty()) {
    if (draft_.empty()) {
      const std::string link = link_to(file_);
      draft_ = claim_draft_name(target_, [&](const fs::path& draft) {
        return linkat(AT_FDCWD, link.c_str(), AT_FDCWD, draft.c_str(), AT_SYMLINK_FOLLOW) == 0;
      });
    }
    if (std::rename(draft_.c_str(), target_.c_str()) != 0) posix::fail();
    draft_.clear();
    if (sync) sync_folder(folder_of(target_));
  }
  file_ = {};
}

}  // namespace starsieve
