// The tone screen on one card.
#pragma once

#include "cuda/cuda_screen.h"
#include "cuda/runtime/workspace.h"
#include "engine/screen/tone_screen.h"

namespace starsieve::gpu {

// `input` and `control` have to outlive the screen. Throws ScreenFailure.
std::unique_ptr<ToneScreen> make_card_tone_screen(const ToneInput& input, const RunControl& control,
                                                  const CudaOptions& options,
                                                  std::shared_ptr<Workspace> workspace);

}  // namespace starsieve::gpu
