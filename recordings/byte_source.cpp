#include "recordings/byte_source.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstring>

#include "engine/base/workunit_header.h"

namespace starsieve {
namespace {

sigset_t hold_interrupts(bool hold) {
  sigset_t interrupt;
  sigemptyset(&interrupt);
  sigaddset(&interrupt, SIGINT);
  sigprocmask(hold ? SIG_BLOCK : SIG_UNBLOCK, &interrupt, nullptr);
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

ByteSource::ByteSource(const std::filesystem::path& path)
    : name_(path == "-" ? "standard input" : path.string()),
      descriptor_(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY)) {
  struct stat status {};
  if (descriptor_ < 0 || fstat(descriptor_, &status) != 0) fail();
  if (isatty(descriptor_) != 0) throw InputError(name_ + " is a terminal, not a recording");
  if (S_ISREG(status.st_mode)) {
    size_ = std::max<off_t>(status.st_size - lseek(descriptor_, 0, SEEK_CUR), 0);
  } else {
    hold_interrupts(true);
  }
}

ByteSource::~ByteSource() { close(descriptor_); }

void ByteSource::fail() const {
  throw InputError(fmt::format("cannot read {}: {}", name_, std::strerror(errno)));
}

bool ByteSource::await_bytes() {
  constexpr int kPatienceMs = 100;
  pollfd input{descriptor_, POLLIN, 0};
  while (!size_ && !interrupted_) {
    interrupted_ = take_held_interrupt();
    if (poll(&input, 1, kPatienceMs) != 0) break;
  }
  return !interrupted_;
}

std::size_t ByteSource::read_fresh(std::span<char> buffer) {
  std::size_t filled = 0;
  while (filled < buffer.size() && await_bytes()) {
    const ssize_t got = ::read(descriptor_, &buffer[filled], buffer.size() - filled);
    if (got == 0) break;
    if (got < 0 && errno != EINTR && errno != EAGAIN) fail();
    filled += std::max<ssize_t>(got, 0);
  }
  return filled;
}

std::size_t ByteSource::read(std::span<char> buffer) {
  std::size_t filled = peeked_.copy(buffer.data(), buffer.size());
  peeked_.erase(0, filled);
  filled += read_fresh(buffer.subspan(filled));
  position_ += filled;
  return filled;
}

std::string ByteSource::read(std::size_t count) {
  std::string bytes(count, '\0');
  bytes.resize(read(std::span(bytes)));
  return bytes;
}

std::string_view ByteSource::peek(std::size_t count) {
  const std::size_t had = peeked_.size();
  if (had < count) {
    peeked_.resize(count);
    peeked_.resize(had + read_fresh(std::span(peeked_).subspan(had)));
  }
  return std::string_view(peeked_).substr(0, count);
}

std::uint64_t ByteSource::skip(std::uint64_t count) {
  constexpr std::uint64_t kPiece = 1 << 16;
  if (size_ && peeked_.empty()) {
    count = std::min(count, *size_ - std::min(position_, *size_));
    if (lseek(descriptor_, static_cast<off_t>(count), SEEK_CUR) < 0) fail();
    position_ += count;
    return count;
  }
  std::uint64_t left = count;
  while (left > 0) {
    const std::size_t got = read(std::min(left, kPiece)).size();
    if (got == 0) break;
    left -= got;
  }
  return count - left;
}

}  // namespace starsieve
