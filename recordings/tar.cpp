#include "recordings/tar.h"

#include <charconv>
#include <string_view>

#include "engine/base/workunit_header.h"

namespace starsieve {
namespace {

constexpr std::size_t kTarBlock = 512;

bool is_tar_header(std::string_view block) {
  return block.size() == kTarBlock && block.substr(257, 5) == "ustar";
}

std::uint64_t leading_number(std::string_view text, int base) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  std::uint64_t value = 0;
  std::from_chars(text.data(), text.data() + text.size(), value, base);
  return value;
}

// Octal digits, or from 8 GiB up, bytes after a mark.
std::uint64_t tar_size(std::string_view field) {
  if (field.front() != '\x80') return leading_number(field, 8);
  std::uint64_t size = 0;
  for (const char byte : field.substr(1)) size = size << 8 | static_cast<std::uint8_t>(byte);
  return size;
}

// An extended header is lines of "LENGTH KEY=VALUE".
std::string extended_value(const std::string& records, const std::string& key) {
  const std::size_t found = records.find(" " + key + "=");
  if (found == std::string::npos) return "";
  const std::size_t start = found + key.size() + 2;
  return records.substr(start, records.find('\n', start) - start);
}

}  // namespace

bool looks_like_tar(ByteSource& source) { return is_tar_header(source.peek(kTarBlock)); }

std::optional<TarMember> next_tar_member(ByteSource& source) {
  constexpr std::uint64_t kLongestExtension = 1 << 20;
  std::string long_name;
  std::string long_size;
  for (;;) {
    source.skip((kTarBlock - source.position() % kTarBlock) % kTarBlock);
    const std::string block = source.read(kTarBlock);
    if (!is_tar_header(block)) return std::nullopt;
    const std::uint64_t size = tar_size(block.substr(124, 12));
    const char kind = block[156];
    if (kind == '0' || kind == '\0') {
      const std::string name = long_name.empty() ? block.substr(0, 100) : long_name;
      return TarMember{name.substr(0, name.find('\0')),
                       long_size.empty() ? size : leading_number(long_size, 10)};
    }
    if (size > kLongestExtension) throw InputError("the archive is damaged");
    const std::string contents = source.read(size);
    long_name = kind == 'L' ? contents : extended_value(contents, "path");
    long_size = extended_value(contents, "size");
  }
}

}  // namespace starsieve
