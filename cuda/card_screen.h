// The screen on one card.
#pragma once

#include "cuda/cuda_screen.h"
#include "cuda/runtime/workspace.h"

namespace starsieve::gpu {

// Tiles, launches and batches are sized to what the card says of itself. Throws ScreenFailure.
std::unique_ptr<Screen> make_card_screen(const SearchInput& input, const RunControl& control,
                                         const CudaOptions& options,
                                         std::shared_ptr<Workspace> workspace);

}  // namespace starsieve::gpu
