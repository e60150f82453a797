// The screen on one card.
#pragma once

#include "cuda/cuda_screen.h"
#include "cuda/runtime/devices.h"

namespace starsieve::gpu {

// Tiles, launches and batches are sized to what `card` says of itself. Throws ScreenFailure.
std::unique_ptr<Screen> make_card_screen(const SearchInput& input, const RunControl& control,
                                         const CudaOptions& options, const Card& card);

}  // namespace starsieve::gpu
