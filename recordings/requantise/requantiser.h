// Turns one channel's stretch into a workunit's bytes. Its samples are used up.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "recordings/requantise/whiten.h"

namespace starsieve {

// For a channel that reaches past the edge of the recorded band, where it holds what the other edge
// did. It is moved to lie within the band, and what it does not hold of its new place is filled in.
struct EdgeMove {
  double shift = 0;  // cycles a sample, upwards
  Passband kept;     // after the move
};

// With white noise at a steady level, and made-up noise from `seed` in the gaps. Empty if there is
// nothing but gaps.
std::string pack_for_five_finders(std::span<Sample> samples, int bits,
                                  const std::optional<EdgeMove>& move, std::uint64_t seed);

// As they are: the tone finder allows for gaps and for the shape of the noise.
std::string pack_for_tones(std::span<Sample> samples, int bits);

}  // namespace starsieve
