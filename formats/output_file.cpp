#include "formats/output_file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <optional>
#include <system_error>
#include <utility>

#include "formats/text.h"

namespace starsieve {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kOutputBlock = std::size_t{1} << 16;
constexpr mode_t kNewFileMode = 0666;  // less the umask

fs::path folder_of(const fs::path& path) {
  return path.has_parent_path() ? path.parent_path() : ".";
}

// /dev/stdout is a link to such a name. Replacing the file behind it would undo a shell's >>.
std::optional<int> named_descriptor(const fs::path& path) {
  if (path == "-") return STDOUT_FILENO;
  if (folder_of(path) != "/proc/self/fd" && folder_of(path) != "/dev/fd") return std::nullopt;
  const auto number = parse_number(path.filename().native());
  if (!number || !(*number >= 0 && *number < 1e9)) return std::nullopt;
  return static_cast<int>(*number);
}

// The last link may dangle. A loop is left for stat to report.
fs::path follow_links(fs::path path) {
  constexpr int kMostLinks = 64;
  for (int links = 0; links < kMostLinks && !named_descriptor(path); ++links) {
    std::error_code no_link;
    const fs::path next = fs::read_symlink(path, no_link);
    if (no_link) break;
    path = folder_of(path) / next;
  }
  return path;
}

std::string link_to(int descriptor) { return fmt::format("/proc/self/fd/{}", descriptor); }

// A file with no name vanishes with its process. Not every system or file system has them.
int open_nameless([[maybe_unused]] const fs::path& folder) {
#ifdef O_TMPFILE
  const int descriptor = open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, kNewFileMode);
  if (descriptor < 0 || access(link_to(descriptor).c_str(), F_OK) == 0) return descriptor;
  close(descriptor);
#endif
  return -1;
}

bool is_named(int descriptor, const fs::path& path) {
  struct stat held {};
  struct stat named {};
  return fstat(descriptor, &held) == 0 && lstat(path.c_str(), &named) == 0 &&
         held.st_dev == named.st_dev && held.st_ino == named.st_ino;
}

// A writer locks its draft, so one that can be locked was left by a process that died.
void remove_if_abandoned(const fs::path& draft) {
  const int descriptor = open(draft.c_str(), O_WRONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
  if (descriptor < 0) return;
  if (flock(descriptor, LOCK_EX | LOCK_NB) == 0 && is_named(descriptor, draft)) {
    unlink(draft.c_str());
  }
  close(descriptor);
}

// Drafts have fixed names, so that the next run clears away what a killed one left. Returns the
// first at which `create` succeeds, or an empty path with errno set.
template <typename Create>
fs::path claim_draft_name(const fs::path& target, Create create) {
  constexpr int kMostWriters = 1000;
  constexpr std::size_t kLongestStem = 200;
  const std::string stem = target.filename().native().substr(0, kLongestStem);
  for (int number = 0; number < kMostWriters; ++number) {
    fs::path draft = folder_of(target) / fmt::format(".{}.{}.part", stem, number);
    remove_if_abandoned(draft);
    if (create(draft)) return draft;
    if (errno != EEXIST) break;
  }
  return {};
}

// Returns -1 with EEXIST also if another writer took the file for abandoned before it was locked.
int create_locked(const fs::path& draft) {
  const int descriptor = open(draft.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, kNewFileMode);
  if (descriptor < 0) return -1;
  const bool taken = flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
  if (!taken && is_named(descriptor, draft)) return descriptor;
  close(descriptor);
  errno = EEXIST;
  return -1;
}

bool sync_to_disk(int descriptor) {
  while (fsync(descriptor) != 0) {
    if (errno != EINTR) return errno == EINVAL || errno == ENOTSUP;  // nothing there to sync
  }
  return true;
}

// Makes the rename last. Some file systems cannot, and the file is whole either way.
void sync_folder(const fs::path& folder) {
  const int descriptor = open(folder.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return;
  sync_to_disk(descriptor);
  close(descriptor);
}

}  // namespace

OutputFile::OutputFile(const fs::path& path) : path_(path) {
  const fs::path target = follow_links(path);
  if (const auto inherited = named_descriptor(target)) {
    descriptor_ = fcntl(*inherited, F_DUPFD_CLOEXEC, 0);
  } else {
    struct stat existing {};
    const bool exists = stat(path.c_str(), &existing) == 0;
    if (!exists && (errno != ENOENT || !target.has_filename())) fail();
    if (exists && !S_ISREG(existing.st_mode)) {
      descriptor_ = open(path.c_str(), O_WRONLY | O_CLOEXEC);
    } else {
      if (exists && access(path.c_str(), W_OK) != 0) fail();
      target_ = target;
      open_draft();
      if (exists) fchmod(descriptor_, existing.st_mode & ACCESSPERMS);
    }
  }
  if (descriptor_ < 0) fail();
}

OutputFile::~OutputFile() {
  if (!draft_.empty()) unlink(draft_.c_str());
  if (descriptor_ >= 0) close(descriptor_);
}

void OutputFile::open_draft() {
  descriptor_ = open_nameless(folder_of(target_));
  if (descriptor_ >= 0) {
    flock(descriptor_, LOCK_EX);
    return;
  }
  draft_ = claim_draft_name(target_, [&](const fs::path& draft) {
    descriptor_ = create_locked(draft);
    return descriptor_ >= 0;
  });
  if (draft_.empty()) fail();
}

void OutputFile::write(std::string_view bytes) {
  if (buffer_.size() + bytes.size() > kOutputBlock) flush();
  if (bytes.size() > kOutputBlock) {
    write_through(bytes);
  } else {
    buffer_ += bytes;
  }
}

void OutputFile::flush() {
  write_through(buffer_);
  buffer_.clear();
}

void OutputFile::write_through(std::string_view bytes) {
  if (error_ != 0) fail();
  while (!bytes.empty()) {
    const ssize_t count = ::write(descriptor_, bytes.data(), bytes.size());
    if (count >= 0) {
      bytes.remove_prefix(count);
    } else if (errno != EINTR) {
      fail();
    }
  }
}

void OutputFile::finish(bool sync) {
  flush();
  if (sync && !sync_to_disk(descriptor_)) fail();
  if (!target_.empty()) {
    if (draft_.empty()) {
      const std::string link = link_to(descriptor_);
      draft_ = claim_draft_name(target_, [&](const fs::path& draft) {
        return linkat(AT_FDCWD, link.c_str(), AT_FDCWD, draft.c_str(), AT_SYMLINK_FOLLOW) == 0;
      });
    }
    if (draft_.empty() || rename(draft_.c_str(), target_.c_str()) != 0) fail();
    draft_.clear();
    if (sync) sync_folder(folder_of(target_));
  }
  close(std::exchange(descriptor_, -1));
}

void OutputFile::fail() {
  if (error_ == 0) error_ = errno;
  throw OutputError(fmt::format("{}: cannot write: {}", printable(path_.native()),
                                std::generic_category().message(error_)));
}

void write_file(const fs::path& path, std::string_view bytes) {
  OutputFile file(path);
  file.write(bytes);
  file.commit();
}

}  // namespace starsieve
