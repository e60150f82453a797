#include "tools/wu/spool.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "client/formats/output_file.h"

namespace starsieve::wu {

Spool::Spool(const std::filesystem::path& folder, std::int64_t capacity)
    : folder_(folder), capacity_(capacity) {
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

void Spool::write(int channel, std::int64_t position, std::string_view bytes) {
  transfer(channel, position, std::ssize(bytes), [&](auto done, auto size, auto offset) {
    return pwrite(descriptor_, &bytes[done], size, offset);
  });
}

std::string Spool::read(int channel, std::int64_t position, std::int64_t size) const {
  std::string bytes(size, '\0');
  transfer(channel, position, size, [&](auto done, auto wanted, auto offset) {
    return pread(descriptor_, &bytes[done], wanted, offset);
  });
  return bytes;
}

}  // namespace starsieve::wu
