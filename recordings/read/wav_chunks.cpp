#include "recordings/read/wav_chunks.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "engine/base/workunit_header.h"

namespace starsieve {
namespace {

constexpr std::size_t kChunkHead = 8;
constexpr std::uint64_t kSizeWrap = std::uint64_t{1} << 32;

// A writer that cannot go back to the header, as on a pipe, leaves one of these for the size.
bool is_stand_in(std::uint64_t size) {
  constexpr std::uint64_t kSoxStandIn = 0x7ffff000;  // rounded down to whole samples
  return size == kSizeWrap - 1 || (size > kSoxStandIn - 16 && size <= kSizeWrap / 2);
}

bool is_chunk_name(std::string_view name) {
  return std::all_of(name.begin(), name.end(), [](char c) { return c >= ' ' && c <= '~'; });
}

// Four samples' bytes spell one of these once in some 10^9 times.
bool is_usual_chunk(std::string_view name) {
  constexpr std::array<std::string_view, 7> kUsual = {"data", "kiwi", "auxi", "LIST",
                                                      "JUNK", "id3 ", "RIFF"};
  return std::find(kUsual.begin(), kUsual.end(), name) != kUsual.end();
}

}  // namespace

std::uint64_t WavFields::number(std::size_t offset, std::size_t size) const {
  std::uint64_t value = 0;
  for (std::size_t i = 0; i < size && offset + size <= bytes.size(); ++i) {
    value = value << 8 | static_cast<std::uint8_t>(bytes[offset + (big_endian ? i : size - 1 - i)]);
  }
  return value;
}

WavSamples::WavSamples(std::shared_ptr<ByteSource> file, ChunkReader on_chunk,
                       std::optional<std::uint64_t> sample_bytes)
    : file_(std::move(file)),
      on_chunk_(std::move(on_chunk)),
      sample_bytes_(sample_bytes),
      big_endian_(file_->read(12).starts_with("RIFX")) {
  if (!enter_data_chunk()) throw InputError("the WAV file ends before its samples begin");
}

bool WavSamples::enter_data_chunk() {
  constexpr std::uint64_t kNeededBytes = 64;
  for (;;) {
    const std::string head = file_->read(kChunkHead);
    if (head.size() < kChunkHead) return false;
    const std::string name = head.substr(0, 4);
    const std::uint64_t size = WavFields{head, big_endian_}.number(4, 4);
    if (name == "data") {
      left_ = stated_ = size == kSizeWrap - 1 ? long_size_.value_or(size) : size;
      taken_ = 0;
      return true;
    }
    if (!is_chunk_name(name)) {
      throw InputError(fmt::format("the WAV file is damaged: no chunk begins at byte {}",
                                   file_->position() - kChunkHead));
    }
    another_file_follows_ = name == "RIFF";
    const std::string start = file_->read(std::min(size, kNeededBytes));
    if (another_file_follows_ || start.size() < std::min(size, kNeededBytes)) return false;
    const WavFields fields{start, big_endian_};
    if (name == "ds64") long_size_ = fields.number(8, 8);
    on_chunk_(name, fields);
    if (const std::uint64_t rest = file_->skip(size - start.size()); start.size() + rest < size) {
      bytes_in_open_chunk_ = start.size() + rest;
      return false;
    }
    if (size % 2 == 1 && file_->peek(1) <= " ") file_->skip(1);  // some writers leave out the pad
    if (taken_ > 0 && !chunks_follow(0)) {                       // samples again, with no head
      left_ = stated_ = 0;
      return true;
    }
  }
}

// True if chunks with printable names lead to the end of the file, or to a usual one.
bool WavSamples::chunks_follow(std::size_t offset) {
  constexpr std::uint64_t kFarthest = 1 << 20;
  for (bool first = true;; first = false) {
    const std::string_view ahead = file_->peek(offset + kChunkHead);
    if (ahead.size() < offset + kChunkHead) return ahead.size() + 1 >= offset && !first;
    const std::string_view name = ahead.substr(offset, 4);
    if (is_usual_chunk(name)) return true;
    if (!is_chunk_name(name)) return false;
    const std::uint64_t size = WavFields{ahead, big_endian_}.number(offset + 4, 4);
    const std::uint64_t end = offset + kChunkHead + size + size % 2;
    if (end > kFarthest) return file_->size() == file_->position() + end;
    offset = end;
  }
}

// Returns whether more samples follow.
bool WavSamples::pass_stated_end() {
  if (file_->peek(1).empty()) return false;
  const std::size_t pad = taken_ % 2;
  if (!chunks_follow(pad)) {
    left_ = kSizeWrap;
    return true;
  }
  file_->skip(pad);
  return enter_data_chunk();
}

// take(bytes done, bytes wanted) returns how many there were.
template <typename Take>
std::uint64_t WavSamples::advance(std::uint64_t count, Take take) {
  std::uint64_t done = 0;
  while (done < count && !ended_) {
    if (left_ == 0) {
      ended_ = !pass_stated_end();
      continue;
    }
    const std::uint64_t wanted = std::min(count - done, left_);
    const std::uint64_t got = take(done, wanted);
    const bool size_was_meant = !is_stand_in(stated_) && (stated_ > 0 || file_->size());
    if (size_was_meant && taken_ >= stated_) unstated_bytes_ += got;
    done += got, taken_ += got, left_ -= got;
    ended_ = got < wanted;
    cut_short_ = ended_ && size_was_meant && taken_ < stated_;
  }
  return done;
}

std::size_t WavSamples::read_fresh(std::span<char> buffer) {
  return advance(buffer.size(), [&](std::uint64_t done, std::uint64_t wanted) {
    return file_->read(buffer.subspan(done, wanted));
  });
}

std::uint64_t WavSamples::skip_fresh(std::uint64_t count) {
  return advance(count,
                 [&](std::uint64_t /*done*/, std::uint64_t wanted) { return file_->skip(wanted); });
}

std::vector<std::string> WavSamples::warnings() const {
  std::vector<std::string> warnings;
  if (sample_bytes_) return warnings;  // the earlier walk has given them
  if (unstated_bytes_ > 0) {
    warnings.push_back(fmt::format(
        "the size of the WAV file's data chunk is stale, or has wrapped round at 4 GiB: the {} "
        "bytes after its stated end are read as samples too",
        unstated_bytes_));
  }
  if (cut_short_) {
    warnings.push_back(fmt::format(
        "the recording is cut short: its data chunk holds {} of {} bytes; those are kept", taken_,
        stated_));
  }
  if (bytes_in_open_chunk_ > 0) {
    warnings.push_back(fmt::format(
        "a chunk of the WAV file claims more bytes than there are, so the last {} are left out",
        bytes_in_open_chunk_));
  }
  if (another_file_follows_) {
    warnings.emplace_back("a second WAV file is joined on to the first, and is left out");
  }
  return warnings;
}

}  // namespace starsieve
