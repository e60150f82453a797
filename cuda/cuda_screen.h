// The screen that runs on an NVIDIA GPU. This header needs no CUDA toolkit: in a build without one,
// the functions say so.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "engine/base/run_control.h"
#include "engine/plan/search_input.h"
#include "engine/screen/screen.h"

namespace starsieve {

struct CudaOptions {
  std::optional<int> device;  // the first usable one if not given
  double launch_ms = 20;      // the longest that one launch should hold the card
  bool time_stages = false;   // fill in stage_times()
};

// Throws ScreenFailure (unavailable), with the cause and the remedy, if the device cannot be used.
// `input` and `control` have to outlive the screen.
std::unique_ptr<Screen> make_cuda_screen(const SearchInput& input, const RunControl& control,
                                         const CudaOptions& options);

// The text of --list-devices.
std::string describe_cuda_devices();

}  // namespace starsieve
