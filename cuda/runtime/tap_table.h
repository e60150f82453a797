// A table of taps on the card, entry after entry.
#pragma once

#include <vector>

#include "cuda/runtime/workspace.h"
#include "engine/plan/shortcuts/shift_taps.h"

namespace starsieve::gpu {

inline DeviceArray<float2> upload_taps(const ShiftTaps& table, Workspace& workspace) {
  std::vector<float2> taps;
  for (int entry = 0; entry < table.entries(); ++entry) {
    for (const std::complex<float> tap : table.at(entry)) taps.push_back({tap.real(), tap.imag()});
  }
  return workspace.upload<float2>(taps);
}

}  // namespace starsieve::gpu
