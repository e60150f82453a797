#include "engine/base/file.h"

#include <poll.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <string>

#include "engine/base/posix/calls.h"

namespace starsieve {
namespace {

using posix::checked;
using posix::descriptor_of;

// False if no bytes came in that time. -1 is for ever.
bool poll_for_bytes(const File& file, int milliseconds) {
  pollfd input{descriptor_of(file), POLLIN, 0};
  return poll(&input, 1, milliseconds) != 0;
}

sigset_t hold_interrupts(bool hold) {
  sigset_t interrupt;
  sigemptyset(&interrupt);
  sigaddset(&interrupt, SIGINT);
  pthread_sigmask(hold ? SIG_BLOCK : SIG_UNBLOCK, &interrupt, nullptr);
  return interrupt;
}

bool take_held_interrupt() {
  sigset_t pending;
  if (sigpending(&pending) != 0 || sigismember(&pending, SIGINT) != 1) return false;
  const sigset_t interrupt = hold_interrupts(true);
  int taken = 0;
  sigwait(&interrupt, &taken);
  hold_interrupts(false);
  return true;
}

}  // namespace

File File::open_to_read(const std::filesystem::path& path) {
  return posix::must_open(path, O_RDONLY);
}

File File::open_to_update(const std::filesystem::path& path) {
  return posix::must_open(path, O_RDWR);
}

File File::standard_input() {
  return File(checked([] { return fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0); }));
}

File File::scratch_in(const std::filesystem::path& folder) {
  std::string name = folder / ".scratch-XXXXXX";
  File file(mkostemp(name.data(), O_CLOEXEC));
  if (!file.is_open()) posix::fail();
  unlink(name.c_str());
  return file;
}

File::~File() {
  if (is_open()) close(descriptor_of(*this));
}

bool File::is_terminal() const { return isatty(descriptor_of(*this)) != 0; }

std::optional<std::uint64_t> File::size() const {
  struct stat status {};
  checked([&] { return fstat(descriptor_of(*this), &status); });
  if (!S_ISREG(status.st_mode)) return std::nullopt;
  return status.st_size;
}

std::size_t File::read_some(std::span<char> buffer) {
  while (true) {
    const ssize_t count = read(descriptor_of(*this), buffer.data(), buffer.size());
    if (count >= 0) return count;
    if (errno == EAGAIN) {
      poll_for_bytes(*this, -1);  // whoever made the pipe left it non-blocking
    } else if (errno != EINTR) {
      posix::fail();
    }
  }
}

void File::write(std::string_view bytes) {
  while (!bytes.empty()) {
    bytes.remove_prefix(
        checked([&] { return ::write(descriptor_of(*this), bytes.data(), bytes.size()); }));
  }
}

std::uint64_t File::position() const {
  return checked([&] { return lseek(descriptor_of(*this), 0, SEEK_CUR); });
}

void File::seek(std::uint64_t position) {
  checked([&] { return lseek(descriptor_of(*this), position, SEEK_SET); });
}

std::size_t File::read_at(std::uint64_t offset, std::span<char> buffer) const {
  std::size_t filled = 0;
  while (filled < buffer.size()) {
    const std::span<char> rest = buffer.subspan(filled);
    const ssize_t count = checked(
        [&] { return pread(descriptor_of(*this), rest.data(), rest.size(), offset + filled); });
    if (count == 0) break;
    filled += count;
  }
  return filled;
}

void File::write_at(std::uint64_t offset, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count =
        checked([&] { return pwrite(descriptor_of(*this), bytes.data(), bytes.size(), offset); });
    bytes.remove_prefix(count);
    offset += count;
  }
}

void File::sync() {
  while (fsync(descriptor_of(*this)) != 0) {
    if (errno == EINVAL || errno == ENOTSUP) return;  // nothing there to sync
    if (errno != EINTR) posix::fail();
  }
}

InputInterrupt::InputInterrupt() { hold_interrupts(true); }

bool InputInterrupt::wait_for_bytes(const File& pipe) {
  constexpr int kPatienceMs = 100;
  while (!interrupted_) {
    interrupted_ = take_held_interrupt();
    if (poll_for_bytes(pipe, kPatienceMs)) break;
  }
  return !interrupted_;
}

}  // namespace starsieve
