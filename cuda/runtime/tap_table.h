// A table of taps on the card, entry after entry.
#pragma once

#include <vector>

#include "cuda/runtime/runtime.h"
#include "engine/plan/shortcuts/shift_taps.h"

namespace starsieve::gpu {

inline DeviceArray<float2> upload_taps(const ShiftTaps& table, cudaStream_t stream) {
  std::vector<float2> taps;
  for (int entry = 0; entry < table.entries(); ++entry) {
    for (const std::complex<float> tap : table.at(entry)) taps.push_back({tap.real(), tap.imag()});
  }
  return upload<float2>(taps, stream);
}

}  // namespace starsieve::gpu
