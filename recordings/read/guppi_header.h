// The header of a GUPPI block: cards of 80 characters, `KEY     = VALUE`, up to END.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "recordings/read/byte_source.h"

namespace starsieve {

// How a block's bytes are arranged, and what they are of. It is the same in every block.
struct GuppiLayout {
  std::uint64_t sample_bits() const { return std::uint64_t{2} * bits * polarisations; }
  // Of each channel in a block, and how many of those are not repeated in the next.
  std::uint64_t samples() const { return 8 * block_bytes / channels / sample_bits(); }
  std::uint64_t fresh_samples() const { return samples() - overlap; }

  bool operator==(const GuppiLayout&) const = default;

  std::uint64_t block_bytes = 0;
  int channels = 0;
  int polarisations = 0;
  int bits = 0;  // of a real number
  std::uint64_t overlap = 0;
  bool time_first = false;
  std::optional<double> frequency;  // MHz
  std::optional<double> width;      // MHz; negative for the lower sideband
};

class GuppiHeader {
 public:
  static bool begins(ByteSource& source);
  // Reads it, and its padding. Nothing if the source ends first, or if something else is there.
  static std::optional<GuppiHeader> read(ByteSource& source);

  // Without quotes; empty if there is no such card.
  std::string_view text(std::string_view key) const;
  // These throw InputError, naming the card.
  std::optional<double> number(std::string_view key) const;
  GuppiLayout layout() const;
  std::optional<std::int64_t> packet_index() const;
  bool is_padded() const { return number("DIRECTIO").value_or(0) != 0; }
  bool fills_its_pages() const { return is_padded() && cards_.size() % kPadding == 0; }

  static constexpr std::uint64_t kPadding = 512;

 private:
  std::uint64_t count(std::string_view key, std::optional<std::uint64_t> otherwise,
                      std::uint64_t least, std::uint64_t most) const;

  std::string cards_;
};

}  // namespace starsieve
