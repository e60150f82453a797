// Brings samples to the level at which they are packed.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "engine/base/workunit_header.h"

namespace starsieve {

// Levels are measured in blocks of so many samples. A workunit's number is a multiple of it.
inline constexpr std::size_t kGainBlock = 256;

// The blocks that lie in a gap of the recording, wholly or in part.
std::vector<bool> silent_blocks(std::span<const Sample> samples);

// Few bits need the noise at the right level all the time, so this gain slowly follows the power,
// and gives each part the standard deviation `sigma`. Silent blocks become zeros. Returns the gain
// of each block.
std::vector<double> apply_following_gain(std::span<Sample> samples, const std::vector<bool>& silent,
                                         float sigma);

// Replaces those gains with their median.
void steady_following_gain(std::span<Sample> samples, const std::vector<double>& gains);

// One gain throughout, since a changing one gives a loud carrier sidebands. At 16 bits it is as
// high as it can be without clipping, which would give that carrier harmonics.
void apply_steady_gain(std::span<Sample> samples, int bits);

}  // namespace starsieve
