#include "recordings/read/file_source.h"

#include <fmt/core.h>

#include <algorithm>
#include <system_error>

namespace starsieve {

template <typename Action>
auto FileSource::naming_failure(Action action) {
  try {
    return action();
  } catch (const std::system_error& error) {
    throw UnreadableRecording(fmt::format("cannot read {}: {}", name_, error.code().message()));
  }
}

FileSource::FileSource(const std::filesystem::path& path)
    : name_(path == "-" ? "standard input" : path.string()) {
  naming_failure([&] {
    file_ = path == "-" ? File::standard_input() : File::open_to_read(path);
    if (file_.is_terminal()) throw UnreadableRecording(name_ + " is a terminal, not a recording");
    if (const std::optional<std::uint64_t> whole = file_.size()) {
      start_ = std::min(file_.position(), *whole);
      size_ = *whole - start_;
    } else {
      interrupt_.emplace();
    }
  });
}

void FileSource::seek(std::uint64_t position) {
  restart();
  fresh_ = 0;
  skip(position);
}

// A file that is still being written is read up to the size that it had, on which the plan rests.
std::size_t FileSource::read_fresh(std::span<char> buffer) {
  return naming_failure([&] {
    std::size_t filled = 0;
    if (size_) {
      filled = file_.read_at(start_ + fresh_,
                             buffer.first(std::min<std::uint64_t>(buffer.size(), *size_ - fresh_)));
    }
    while (interrupt_ && filled < buffer.size() && interrupt_->wait_for_bytes(file_)) {
      const std::size_t got = file_.read_some(buffer.subspan(filled));
      if (got == 0) break;
      filled += got;
    }
    fresh_ += filled;
    return filled;
  });
}

std::uint64_t FileSource::skip_fresh(std::uint64_t count) {
  if (!size_) return ByteSource::skip_fresh(count);
  count = std::min(count, *size_ - fresh_);
  fresh_ += count;
  return count;
}

}  // namespace starsieve
