#include "recordings/read/byte_source.h"

#include <algorithm>

namespace starsieve {

std::size_t ByteSource::read(std::span<char> buffer) {
  std::size_t filled = peeked_.copy(buffer.data(), buffer.size());
  peeked_.erase(0, filled);
  if (filled < buffer.size()) filled += read_fresh(buffer.subspan(filled));
  position_ += filled;
  return filled;
}

std::string ByteSource::read(std::size_t count) {
  std::string bytes(count, '\0');
  bytes.resize(read(std::span(bytes)));
  return bytes;
}

std::string_view ByteSource::peek(std::size_t count) {
  const std::size_t had = peeked_.size();
  if (had < count) {
    peeked_.resize(count);
    peeked_.resize(had + read_fresh(std::span(peeked_).subspan(had)));
  }
  return std::string_view(peeked_).substr(0, count);
}

std::uint64_t ByteSource::skip(std::uint64_t count) {
  std::uint64_t skipped = std::min<std::uint64_t>(count, peeked_.size());
  peeked_.erase(0, skipped);
  if (skipped < count) skipped += skip_fresh(count - skipped);
  position_ += skipped;
  return skipped;
}

std::uint64_t ByteSource::skip_fresh(std::uint64_t count) {
  std::string piece(std::min<std::uint64_t>(count, 1 << 16), '\0');
  std::uint64_t left = count;
  while (left > 0) {
    const std::size_t wanted = std::min<std::uint64_t>(left, piece.size());
    const std::size_t got = read_fresh(std::span(piece).first(wanted));
    left -= got;
    if (got < wanted) break;
  }
  return count - left;
}

}  // namespace starsieve
