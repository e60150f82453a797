#include "formats/input_file.h"

#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <new>
#include <system_error>
#include <utility>
#include <vector>

#include "engine/base/file.h"

namespace starsieve {
namespace {

UnreadableFile unreadable(const char* what, const std::system_error& error) {
  return {what + error.code().message(), error.code().value()};
}

}  // namespace

class InputFile::Stream {
 public:
  Stream(File file, std::string_view bytes, std::uint64_t size_limit)
      : file_(std::move(file)), pending_(bytes), size_limit_(size_limit) {}
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;
  ~Stream() {
    if (gzip_) inflateEnd(&inflater_);
  }

  std::size_t read(std::span<char> buffer) {
    if (!std::exchange(started_, true) && at_gzip_member()) {
      if (inflateInit2(&inflater_, MAX_WBITS + 16) != Z_OK) throw std::bad_alloc();
      gzip_ = true;
    }
    const std::size_t count = gzip_ ? unpack(buffer) : copy(buffer);
    size_ += count;
    if (size_ > size_limit_) {
      throw InputError(fmt::format("the file {} the limit of {} MiB",
                                   gzip_ ? "unpacks to more than" : "is larger than",
                                   size_limit_ >> 20));
    }
    return count;
  }

 private:
  static constexpr std::size_t kBlock = std::size_t{1} << 16;

  // Adds to the pending bytes; false at the end of the file.
  bool fetch() {
    if (!file_.is_open()) return false;
    block_.erase(block_.begin(), block_.end() - std::ssize(pending_));
    const std::size_t kept = block_.size();
    block_.resize(kept + kBlock);
    std::size_t count = 0;
    try {
      count = file_.read_some(std::span(block_).subspan(kept));
    } catch (const std::system_error& error) {
      throw unreadable("cannot read: ", error);
    }
    block_.resize(kept + count);
    pending_ = {block_.data(), block_.size()};
    return count > 0;
  }

  bool at_gzip_member() {
    while (pending_.size() < 2 && fetch()) {
    }
    return pending_.starts_with("\x1f\x8b");
  }

  std::size_t copy(std::span<char> buffer) {
    if (pending_.empty()) fetch();
    const std::size_t count = pending_.copy(buffer.data(), buffer.size());
    pending_.remove_prefix(count);
    return count;
  }

  std::size_t unpack(std::span<char> buffer) {
    const auto room = static_cast<uInt>(std::min(buffer.size(), kBlock));
    inflater_.next_out = reinterpret_cast<Bytef*>(buffer.data());
    inflater_.avail_out = room;
    while (inflater_.avail_out == room) {
      if (member_ended_) {
        if (!at_gzip_member()) break;  // like gzip, ignore padding after the last member
        inflateReset(&inflater_);
      }
      if (pending_.empty() && !fetch()) throw InputError("the gzip stream is truncated");
      const auto offered = static_cast<uInt>(std::min(pending_.size(), kBlock));
      inflater_.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(pending_.data()));
      inflater_.avail_in = offered;
      const int status = inflate(&inflater_, Z_NO_FLUSH);
      if (status == Z_MEM_ERROR) throw std::bad_alloc();
      if (status != Z_OK && status != Z_STREAM_END) {
        throw InputError(fmt::format("the gzip stream is garbled ({})",
                                     inflater_.msg != nullptr ? inflater_.msg : zError(status)));
      }
      pending_.remove_prefix(offered - inflater_.avail_in);
      member_ended_ = status == Z_STREAM_END;
    }
    return room - inflater_.avail_out;
  }

  File file_;
  std::string_view pending_;  // of the file as stored: the tail of block_, or the caller's memory
  std::vector<char> block_;
  std::uint64_t size_limit_;
  std::uint64_t size_ = 0;
  bool started_ = false;
  bool gzip_ = false;
  bool member_ended_ = false;
  z_stream inflater_{};
};

InputFile::InputFile(const std::filesystem::path& path, std::uint64_t size_limit) {
  try {
    stream_ = std::make_unique<Stream>(File::open_to_read(path), std::string_view{}, size_limit);
  } catch (const std::system_error& error) {
    throw unreadable("cannot open: ", error);
  }
}

InputFile InputFile::of_bytes(std::string_view bytes, std::uint64_t size_limit) {
  return InputFile(std::make_unique<Stream>(File(), bytes, size_limit));
}

InputFile::InputFile(std::unique_ptr<Stream> stream) : stream_(std::move(stream)) {}
InputFile::InputFile(InputFile&&) noexcept = default;
InputFile::~InputFile() = default;

std::size_t InputFile::read(std::span<char> buffer) { return stream_->read(buffer); }

}  // namespace starsieve
