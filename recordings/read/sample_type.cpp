#include "recordings/read/sample_type.h"

#include <array>
#include <bit>
#include <cmath>
#include <utility>

namespace starsieve {
namespace {

using Number = SampleType::Number;

template <int kBytes, bool kBigEndian>
std::uint64_t load_part(const char* bytes) {
  std::uint64_t word = 0;
  for (int i = 0; i < kBytes; ++i) {
    word |= std::uint64_t{static_cast<std::uint8_t>(bytes[i])}
            << 8 * (kBigEndian ? kBytes - 1 - i : i);
  }
  return word;
}

template <int kBytes, bool kBigEndian>
std::int64_t decode_parts(Number number, const char* bytes, std::span<float> parts) {
  if constexpr (kBytes >= 4) {
    if (number == Number::floating) {
      constexpr double kLargest = 1e30;  // leaves room for the filter bank's sums
      std::int64_t unusable = 0;
      for (std::size_t i = 0; i < parts.size(); ++i) {
        const std::uint64_t word = load_part<kBytes, kBigEndian>(bytes + i * kBytes);
        const double value = kBytes == 4 ? std::bit_cast<float>(static_cast<std::uint32_t>(word))
                                         : std::bit_cast<double>(word);
        const bool usable = std::abs(value) < kLargest;
        parts[i] = usable ? static_cast<float>(value) : 0;
        unusable += !usable;
      }
      return unusable;
    }
  }
  if constexpr (kBytes <= 4) {
    // Unsigned parts have their zero halfway between the two middle codes: 127.5 for rtl_sdr.
    constexpr std::int64_t kHalfRange = std::int64_t{1} << (8 * kBytes - 1);
    const std::uint64_t flip = number == Number::signed_integer ? kHalfRange : 0;
    const float half_step = number == Number::signed_integer ? 0 : 0.5F;
    for (std::size_t i = 0; i < parts.size(); ++i) {
      const std::uint64_t code = load_part<kBytes, kBigEndian>(bytes + i * kBytes) ^ flip;
      parts[i] = static_cast<float>(static_cast<std::int32_t>(code - kHalfRange)) + half_step;
    }
  }
  return 0;
}

template <int kBytes>
std::int64_t decode_in_order(const SampleType& type, const char* bytes, std::span<float> parts) {
  return type.big_endian ? decode_parts<kBytes, true>(type.number, bytes, parts)
                         : decode_parts<kBytes, false>(type.number, bytes, parts);
}

}  // namespace

std::optional<SampleType> sample_type_named(std::string_view name) {
  static constexpr std::array<std::pair<std::string_view, SampleType>, 8> kTypes = {{
      {"cf64", {Number::floating, 8}},
      {"cf32", {Number::floating, 4}},
      {"ci32", {Number::signed_integer, 4}},
      {"ci16", {Number::signed_integer, 2}},
      {"ci8", {Number::signed_integer, 1}},
      {"cu32", {Number::unsigned_integer, 4}},
      {"cu16", {Number::unsigned_integer, 2}},
      {"cu8", {Number::unsigned_integer, 1}},
  }};
  const bool big_endian = name.ends_with("_be");
  if (big_endian || name.ends_with("_le")) name.remove_suffix(3);
  for (const auto& [known, type] : kTypes) {
    if (name == known) return SampleType{type.number, type.part_bytes, big_endian};
  }
  return std::nullopt;
}

std::int64_t decode_samples(const SampleType& type, const char* bytes, std::span<Sample> samples) {
  // The standard lays a complex number out as two floats.
  const std::span parts(reinterpret_cast<float*>(samples.data()), 2 * samples.size());
  switch (type.part_bytes) {
    case 1:
      return decode_parts<1, false>(type.number, bytes, parts);
    case 2:
      return decode_in_order<2>(type, bytes, parts);
    case 3:
      return decode_in_order<3>(type, bytes, parts);
    case 4:
      return decode_in_order<4>(type, bytes, parts);
    default:
      return decode_in_order<8>(type, bytes, parts);
  }
}

}  // namespace starsieve
