// Between samples and the bytes of a workunit, at 2, 4, 8 or 16 bits a complex sample.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/workunit_header.h"

namespace starsieve {

// Samples are stored in whole 16-bit words.
constexpr std::size_t packed_size(std::size_t samples, int bits) {
  return (samples * bits + 15) / 16 * 2;
}

// `bytes` holds at least packed_size(count, bits).
std::vector<Sample> unpack_samples(std::string_view bytes, std::size_t count, int bits);

// Rounds each part to the nearest level, and clips. Nothing is scaled: the levels are ±1 at 2 bits,
// ±1 and ±3.335875 at 4, -7.5 … 7.5 at 8, and -128 … 127 at 16. So it undoes unpack_samples.
std::string pack_samples(std::span<const Sample> samples, int bits);

// The standard deviation of a real part to which noise should be scaled before it is packed.
float best_noise_sigma(int bits);

}  // namespace starsieve
