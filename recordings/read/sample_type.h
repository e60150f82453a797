// How a recording stores one I/Q sample.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "engine/base/workunit_header.h"

namespace starsieve {

struct SampleType {
  enum class Number : std::uint8_t { floating, signed_integer, unsigned_integer };

  Number number = Number::floating;
  int part_bytes = 4;  // of I, and of Q
  bool big_endian = false;

  int bytes() const { return 2 * part_bytes; }
};

// SigMF's names, such as "ci16_le". Without an ending they are little-endian.
std::optional<SampleType> sample_type_named(std::string_view name);

// Fills `samples`. A part that is NaN, infinite or absurdly large becomes 0; returns how many did.
std::int64_t decode_samples(const SampleType& type, const char* bytes, std::span<Sample> samples);

}  // namespace starsieve
