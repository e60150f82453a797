// Runs the threads of one block.
#pragma once

#include "tests/emulator/device/launch.h"

namespace starsieve::emulator {

// blockIdx, blockDim and gridDim have to be set.
void run_block(const KernelCall& call);

}  // namespace starsieve::emulator
