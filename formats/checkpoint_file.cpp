#include "formats/checkpoint_file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "formats/output_file.h"

namespace starsieve {

InPlaceFile::InPlaceFile(const std::filesystem::path& path)
    : path_(path), descriptor_(::open(path.c_str(), O_RDWR | O_CLOEXEC)) {
  if (descriptor_ < 0) fail("open");
}

InPlaceFile::~InPlaceFile() { ::close(descriptor_); }

std::string InPlaceFile::read(std::uint64_t offset, std::size_t count) const {
  std::string bytes(count, '\0');
  std::size_t filled = 0;
  while (filled < count) {
    const ssize_t got = ::pread(descriptor_, &bytes[filled], count - filled, offset + filled);
    if (got == 0) break;
    if (got < 0 && errno != EINTR) fail("read");
    if (got > 0) filled += got;
  }
  bytes.resize(filled);
  return bytes;
}

void InPlaceFile::write_and_sync(std::uint64_t offset, std::string_view bytes) {
  for (std::size_t done = 0; done < bytes.size();) {
    const ssize_t put = ::pwrite(descriptor_, &bytes[done], bytes.size() - done, offset + done);
    if (put < 0 && errno != EINTR) fail("write");
    if (put > 0) done += put;
  }
  if (::fdatasync(descriptor_) != 0) fail("write");
}

void InPlaceFile::fail(std::string_view action) const {
  const std::string reason = std::generic_category().message(errno);
  throw OutputError(fmt::format("cannot {} the checkpoint {}: {}", action, path_.string(), reason));
}

}  // namespace starsieve
