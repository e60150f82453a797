// Runs the threads of one block.
#pragma once

#include <span>

#include "tests/emulator/device/launch.h"

namespace starsieve::emulator {

// blockIdx, blockDim and gridDim have to be set. As a fault, each barrier zeroes `blanked`.
void run_block(const KernelCall& call, std::span<char> blanked);

}  // namespace starsieve::emulator
