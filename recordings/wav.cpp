#include "recordings/wav.h"

#include <fmt/core.h>

#include <algorithm>

#include "formats/iso_time.h"

namespace starsieve {
namespace {

// The start of a chunk. What lies past its end reads as 0.
struct Chunk {
  std::string bytes;
  bool big_endian = false;

  std::uint64_t number(std::size_t offset, std::size_t size) const {
    std::uint64_t value = 0;
    for (std::size_t i = 0; i < size && offset + size <= bytes.size(); ++i) {
      value =
          value << 8 | static_cast<std::uint8_t>(bytes[offset + (big_endian ? i : size - 1 - i)]);
    }
    return value;
  }
  int word(std::size_t offset) const { return static_cast<int>(number(offset, 2)); }
};

void read_format_chunk(const Chunk& chunk, Recording& recording) {
  constexpr int kInteger = 1, kFloat = 3, kExtensible = 0xfffe;
  if (chunk.word(2) != 2) {
    throw InputError(
        fmt::format("the WAV file has {} channel(s), but I/Q needs two", chunk.word(2)));
  }
  const int coding = chunk.word(0) == kExtensible ? chunk.word(24) : chunk.word(0);
  const int bytes = chunk.word(12) / 2;
  using Number = SampleType::Number;
  if (coding == kInteger && bytes >= 1 && bytes <= 4) {
    const Number number = bytes == 1 ? Number::unsigned_integer : Number::signed_integer;
    recording.type = {number, bytes, chunk.big_endian};
  } else if (coding == kFloat && (bytes == 4 || bytes == 8)) {
    recording.type = {Number::floating, bytes, chunk.big_endian};
  } else {
    throw InputError(fmt::format("the WAV file is neither PCM nor float (format {}, {} bits)",
                                 coding, chunk.word(14)));
  }
  if (chunk.number(4, 4) != 0) recording.sample_rate = chunk.number(4, 4);
}

// SDR programs add this: the start and the end as eight words each, then the tuning. Some put XML
// there instead, which makes no valid date.
void read_tuning_chunk(const Chunk& chunk, Capture& capture) {
  capture.time = from_calendar(chunk.word(0), chunk.word(2), chunk.word(6), chunk.word(8),
                               chunk.word(10), chunk.word(12) + chunk.word(14) / 1000.0);
  if (capture.time && chunk.number(32, 4) != 0) capture.frequency = chunk.number(32, 4);
}

// A writer that cannot go back to the header, as on a pipe, leaves a stand-in for the size.
bool is_real_size(std::uint64_t size) {
  constexpr std::uint64_t kSoxStandIn = 0x7ffff000;  // rounded down to whole samples
  const bool near_2_gib = size > kSoxStandIn - 16 && size <= 0x80000000;
  return size != 0 && size != 0xffffffff && !near_2_gib;
}

}  // namespace

bool looks_like_wav(ByteSource& source) {
  const std::string_view start = source.peek(12);
  const std::string_view mark = start.substr(0, 4);
  return start.size() == 12 && start.ends_with("WAVE") &&
         (mark == "RIFF" || mark == "RIFX" || mark == "RF64" || mark == "BW64");
}

Recording open_wav(std::unique_ptr<ByteSource> source) {
  constexpr std::uint64_t kNeededBytes = 64;
  if (!looks_like_wav(*source)) throw InputError("the recording is not a WAV or RF64 file");
  const bool big_endian = source->read(12).starts_with("RIFX");
  Recording recording;
  bool has_format = false;
  std::uint64_t size = 0;
  std::optional<std::uint64_t> long_size;
  for (;;) {
    const Chunk head{source->read(8), big_endian};
    if (head.bytes.size() < 8) throw InputError("the WAV file ends before its samples begin");
    size = head.number(4, 4);
    if (head.bytes.starts_with("data")) break;
    const Chunk chunk{source->read(std::min(size, kNeededBytes)), big_endian};
    if (chunk.bytes.size() < std::min(size, kNeededBytes)) continue;
    source->skip(size + size % 2 - chunk.bytes.size());
    if (head.bytes.starts_with("fmt ")) {
      read_format_chunk(chunk, recording);
      has_format = true;
    }
    if (head.bytes.starts_with("ds64")) long_size = chunk.number(8, 8);
    if (head.bytes.starts_with("auxi")) read_tuning_chunk(chunk, recording.captures.front());
  }
  if (!has_format) throw InputError("the WAV file has no fmt chunk before its samples");

  if (size == 0xffffffff && long_size) size = *long_size;
  if (is_real_size(size)) recording.data_bytes = size;
  recording.source = std::move(source);
  return recording;
}

}  // namespace starsieve
