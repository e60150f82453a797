#include "recordings/read/guppi_header.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "engine/base/workunit_header.h"
#include "formats/text.h"

namespace starsieve {
namespace {

constexpr std::size_t kCard = 80;
constexpr std::size_t kKey = 8;
constexpr std::size_t kMostCards = 4096;                         // recorders have room for 2,560
constexpr std::uint64_t kLargestBlock = std::uint64_t{2} << 30;  // real ones: 128 MiB
constexpr std::uint64_t kMostCoarseChannels = 65536;

bool is_text(std::string_view bytes) {
  return std::all_of(bytes.begin(), bytes.end(), [](char c) { return c >= ' ' && c <= '~'; });
}

}  // namespace

bool GuppiHeader::begins(ByteSource& source) {
  const std::string_view card = source.peek(kCard);
  return card.size() == kCard && card[kKey] == '=' && is_text(card) && card[0] >= 'A' &&
         card[0] <= 'Z';
}

std::optional<GuppiHeader> GuppiHeader::read(ByteSource& source) {
  if (!begins(source)) return std::nullopt;
  constexpr std::size_t kUsualCards = 16;  // read at once
  std::size_t size = 0;
  for (std::string_view ahead;; size += kCard) {
    if (ahead.size() < size + kCard) ahead = source.peek(size + kUsualCards * kCard);
    if (ahead.size() < size + kCard || size == kMostCards * kCard) return std::nullopt;
    if (trim(ahead.substr(size, kKey)) == "END") break;
  }
  GuppiHeader header;
  header.cards_ = source.read(size + kCard);
  if (header.is_padded()) source.skip((kPadding - header.cards_.size() % kPadding) % kPadding);
  return header;
}

std::string_view GuppiHeader::text(std::string_view key) const {
  for (std::size_t start = 0; start < cards_.size(); start += kCard) {
    const std::string_view card = std::string_view(cards_).substr(start, kCard);
    if (card[0] != key[0] || card[kKey] != '=' || trim(card.substr(0, kKey)) != key) continue;
    const std::string_view value = trim(card.substr(kKey + 1));
    if (value.starts_with('\'')) return trim(value.substr(1, value.find('\'', 1) - 1));
    return trim(value.substr(0, value.find('/')));  // a comment may follow
  }
  return {};
}

std::optional<double> GuppiHeader::number(std::string_view key) const {
  const std::string_view spelt = text(key);
  if (spelt.empty()) return std::nullopt;
  const std::optional<double> value = parse_number(spelt);
  if (value && std::isfinite(*value)) return value;
  throw InputError(fmt::format("in the GUPPI header, {} is {}, not a number", key, excerpt(spelt)));
}

std::uint64_t GuppiHeader::count(std::string_view key, std::optional<std::uint64_t> otherwise,
                                 std::uint64_t least, std::uint64_t most) const {
  const std::optional<double> value = number(key);
  if (!value && otherwise) return *otherwise;
  if (!value) throw InputError(fmt::format("the GUPPI header has no {}", key));
  if (*value >= least && *value <= most && *value == std::floor(*value)) return *value;
  throw InputError(fmt::format("in the GUPPI header, {} is {}, not a whole number from {} to {}",
                               key, *value, least, most));
}

std::optional<std::int64_t> GuppiHeader::packet_index() const {
  if (text("PKTIDX").empty()) return std::nullopt;
  return count("PKTIDX", {}, 0, std::uint64_t{1} << 53);
}

GuppiLayout GuppiHeader::layout() const {
  if (const double antennas = number("NANTS").value_or(1); antennas > 1) {
    throw InputError(fmt::format(
        "NANTS is {}: the recording holds several antennas, and Starsieve searches one beam. Form "
        "a beam, or take out one antenna, first",
        antennas));
  }
  GuppiLayout layout;
  layout.block_bytes = count("BLOCSIZE", {}, 1, kLargestBlock);
  layout.channels = static_cast<int>(count("OBSNCHAN", {}, 1, kMostCoarseChannels));
  const std::uint64_t products = count("NPOL", {}, 1, 4);
  if (products == 3) throw InputError("in the GUPPI header, NPOL is 3, not 1, 2 or 4");
  layout.polarisations = products == 1 ? 1 : 2;
  const std::uint64_t bits = count("NBITS", 8, 1, 64);
  if (bits < 2 || bits > 16 || !std::has_single_bit(bits)) {
    throw InputError(fmt::format("in the GUPPI header, NBITS is {}, not 2, 4, 8 or 16", bits));
  }
  layout.bits = static_cast<int>(bits);
  if (8 * layout.block_bytes % (layout.channels * layout.sample_bits()) != 0) {
    throw InputError(fmt::format(
        "the GUPPI header contradicts itself: a BLOCSIZE of {} is no whole number of samples, with "
        "OBSNCHAN {}, NPOL {} and NBITS {}",
        layout.block_bytes, layout.channels, products, bits));
  }
  layout.overlap = count("OVERLAP", 0, 0, layout.samples() - 1);
  layout.time_first = text("PKTFMT") == "SIMPLE";
  layout.frequency = number("OBSFREQ");
  layout.width = number("OBSBW");
  if (const std::optional<double> each = number("CHAN_BW"); each && !layout.width) {
    layout.width = *each * layout.channels;
  }
  return layout;
}

}  // namespace starsieve
