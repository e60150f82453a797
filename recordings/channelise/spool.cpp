#include "recordings/channelise/spool.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <system_error>
#include <utility>

#include "formats/output_file.h"

namespace starsieve {
namespace {

constexpr std::size_t kAllPending = 64 << 20;
constexpr std::size_t kLargestPiece = 64 << 10;

template <typename Action>
void naming_folder(const std::filesystem::path& folder, Action action) {
  try {
    action();
  } catch (const std::system_error& error) {
    throw OutputError(
        fmt::format("cannot write in {}: {}", folder.string(), error.code().message()));
  }
}

}  // namespace

Spool::Spool(const std::filesystem::path& folder, int channels, std::int64_t capacity)
    : folder_(folder),
      capacity_(capacity),
      piece_(std::min(std::bit_floor(kAllPending / channels), kLargestPiece)),
      streams_(channels) {
  naming_folder(folder_, [&] { file_ = File::scratch_in(folder_); });
}

// Calls move(bytes done, bytes wanted, offset in the file) for each part of the channel's ring.
template <typename Transfer>
void Spool::transfer(int channel, std::int64_t position, std::int64_t size, Transfer move) const {
  naming_folder(folder_, [&] {
    for (std::int64_t done = 0; done < size;) {
      const std::int64_t place = (position + done) % capacity_;
      const std::int64_t part = std::min(size - done, capacity_ - place);
      move(done, part, channel * capacity_ + place);
      done += part;
    }
  });
}

void Spool::write_pending(int channel) {
  Stream& stream = streams_[channel];
  const std::string_view bytes = stream.pending;
  transfer(channel, stream.written, std::ssize(bytes), [&](auto done, auto size, auto offset) {
    file_.write_at(offset, bytes.substr(done, size));
  });
  stream.written += std::ssize(bytes);
  stream.pending.clear();
}

void Spool::append(int channel, std::string_view bytes) {
  std::string& pending = streams_[channel].pending;
  if (pending.size() + bytes.size() > piece_) write_pending(channel);
  if (pending.capacity() < piece_) pending.reserve(piece_);
  pending += bytes;
}

void Spool::read(int channel, std::int64_t position, std::span<char> bytes) const {
  const Stream& stream = streams_[channel];
  const auto on_disk = std::clamp<std::int64_t>(stream.written - position, 0, std::ssize(bytes));
  transfer(channel, position, on_disk, [&](auto done, auto size, auto offset) {
    if (std::cmp_less(file_.read_at(offset, bytes.subspan(done, size)), size)) {
      throw std::system_error(std::make_error_code(std::errc::io_error));
    }
  });
  stream.pending.copy(bytes.data() + on_disk, bytes.size() - on_disk,
                      std::max<std::int64_t>(position - stream.written, 0));
}

}  // namespace starsieve
