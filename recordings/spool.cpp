#include "recordings/spool.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "formats/output_file.h"

namespace starsieve {
namespace {

constexpr std::size_t kAllPending = 128 << 20;
constexpr std::size_t kLargestPiece = 64 << 10;

}  // namespace

Spool::Spool(const std::filesystem::path& folder, int channels, std::int64_t capacity)
    : folder_(folder),
      capacity_(capacity),
      piece_(std::min(std::bit_floor(kAllPending / channels), kLargestPiece)),
      streams_(channels) {
  std::string name = (folder / ".spool-XXXXXX").string();
  descriptor_ = mkstemp(name.data());
  if (descriptor_ < 0) fail();
  unlink(name.c_str());
}

Spool::~Spool() { close(descriptor_); }

void Spool::fail() const {
  throw OutputError(fmt::format("cannot write in {}: {}", folder_.string(), std::strerror(errno)));
}

// Calls move(bytes done, bytes wanted, offset in the file) until all are moved.
template <typename Transfer>
void Spool::transfer(int channel, std::int64_t position, std::int64_t size, Transfer move) const {
  for (std::int64_t done = 0; done < size;) {
    const std::int64_t place = (position + done) % capacity_;
    const ssize_t moved =
        move(done, std::min(size - done, capacity_ - place), channel * capacity_ + place);
    if (moved == 0) errno = EIO;
    if (moved <= 0 && errno != EINTR) fail();
    done += std::max<ssize_t>(moved, 0);
  }
}

void Spool::write_pending(int channel) {
  auto& [written, pending] = streams_[channel];
  const char* bytes = pending.data();
  transfer(channel, written, std::ssize(pending), [&](auto done, auto size, auto offset) {
    return pwrite(descriptor_, bytes + done, size, offset);
  });
  written += std::ssize(pending);
  pending.clear();
}

void Spool::append(int channel, std::string_view bytes) {
  std::string& pending = streams_[channel].pending;
  if (pending.size() + bytes.size() > piece_) write_pending(channel);
  if (pending.capacity() < piece_) pending.reserve(piece_);
  pending += bytes;
}

std::string Spool::read(int channel, std::int64_t position, std::int64_t size) const {
  const Stream& stream = streams_[channel];
  std::string bytes(std::clamp<std::int64_t>(stream.written - position, 0, size), '\0');
  transfer(channel, position, std::ssize(bytes), [&](auto done, auto wanted, auto offset) {
    return pread(descriptor_, &bytes[done], wanted, offset);
  });
  const std::int64_t skipped = std::max<std::int64_t>(position - stream.written, 0);
  return bytes.append(stream.pending, skipped, size - bytes.size());
}

}  // namespace starsieve
