#include "recordings/read/foreign_formats.h"

#include <cstdint>

#include "recordings/read/file_name.h"

namespace starsieve {

std::optional<std::string_view> foreign_format(const std::filesystem::path& path,
                                               ByteSource& source) {
  constexpr std::size_t kDadaHeader = 4096;
  const std::string_view start = source.peek(kDadaHeader);
  const std::string extension = extension_of(path);
  const auto holds = [&](std::string_view text) { return start.find(text) != start.npos; };
  if (start.starts_with("\x89HDF\r\n\x1a\n") || extension == "h5" || extension == "hdf5") {
    return "HDF5";
  }
  if (holds("HEADER_START") || extension == "fil") return "a SIGPROC filterbank file";
  if (holds("HDR_SIZE") || holds("HDR_VERSION") || extension == "dada") return "DADA";
  if (start.starts_with("SIMPLE  =")) return "FITS";
  if (extension == "vdif") return "VDIF";
  return std::nullopt;
}

// Two frames in a row that agree in their epoch, length, channels, station and bits, and nearly in
// their second.
bool looks_like_vdif(ByteSource& source) {
  constexpr std::size_t kHeader = 16;
  constexpr std::size_t kLongestFrame = 1 << 20;
  const auto word = [&](std::size_t frame, std::size_t index) {
    const std::string_view bytes = source.peek(frame + kHeader).substr(frame + 4 * index, 4);
    std::uint32_t value = 0;
    for (std::size_t i = 0; i < 4; ++i) {
      value |= std::uint32_t{static_cast<std::uint8_t>(bytes[i])} << 8 * i;
    }
    return value;
  };
  if (source.peek(kHeader).size() < kHeader) return false;
  const std::size_t length = std::size_t{8} * (word(0, 2) & 0xffffff);
  if (length <= 2 * kHeader || length > kLongestFrame ||
      source.peek(length + kHeader).size() < length + kHeader) {
    return false;
  }
  constexpr std::uint32_t kSeconds = 0x3fffffff;
  constexpr std::uint32_t kAllButThread = 0xfc00ffff;
  return (word(length, 0) & kSeconds) - (word(0, 0) & kSeconds) <= 1 &&
         word(length, 1) >> 24 == word(0, 1) >> 24 && word(length, 2) == word(0, 2) &&
         (word(length, 3) & kAllButThread) == (word(0, 3) & kAllButThread);
}

}  // namespace starsieve
