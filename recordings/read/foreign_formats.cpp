#include "recordings/read/foreign_formats.h"

#include <array>
#include <cstdint>

#include "formats/paths.h"

namespace starsieve {
namespace {

using namespace std::string_view_literals;

struct ForeignFormat {
  std::string_view name;
  std::string_view mark;  // with which it begins
  std::string_view extension;
};

constexpr std::array<ForeignFormat, 17> kForeignFormats = {{
    {"HDF5", "\x89HDF\r\n\x1a\n", "h5"},
    {"HDF5", "", "hdf5"},
    {"a SIGPROC filterbank file", "", "fil"},
    {"DADA", "", "dada"},
    {"VDIF", "", "vdif"},
    {"Mark 4", "", "m4"},
    {"Mark 5B", "\xed\xde\xad\xab", "m5b"},
    {"FITS", "SIMPLE  =", "fits"},
    {"a MIDAS Blue file", "BLUEEEEI", "blue"},
    {"a NumPy array", "\x93NUMPY", "npy"},
    {"a MATLAB file", "MATLAB ", "mat"},
    {"FLAC", "fLaC\0"sv, "flac"},
    {"Wave64", "riff\x2e\x91\xcf\x11", "w64"},
    {"compressed with bzip2", "BZh91AY&SY", "bz2"},
    {"compressed with Zstandard", "\x28\xb5\x2f\xfd", "zst"},
    {"a 7-Zip archive", "7z\xbc\xaf\x27\x1c", "7z"},
    {"a workunit", "<workunit>", "wu"},
}};

}  // namespace

std::optional<std::string_view> foreign_format(const std::filesystem::path& path,
                                               ByteSource& source) {
  constexpr std::size_t kDadaHeader = 4096;
  const std::string_view start = source.peek(kDadaHeader);
  const auto holds = [&](std::string_view text) { return start.find(text) != start.npos; };
  for (const ForeignFormat& format : kForeignFormats) {
    if (!format.mark.empty() && start.starts_with(format.mark)) return format.name;
  }
  const std::string extension = holds("HEADER_START")                       ? "fil"
                                : holds("HDR_SIZE") || holds("HDR_VERSION") ? "dada"
                                                                            : extension_of(path);
  for (const ForeignFormat& format : kForeignFormats) {
    if (extension == format.extension) return format.name;
  }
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
