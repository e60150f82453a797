// A batch of one-dimensional transforms, laid out as cuFFT describes them and computed by FFTW.
#pragma once

#include <cufft.h>

#include <cstddef>

#include "tests/emulator/emulator.h"

namespace starsieve::emulator {

struct Transform {
  // In elements, which are real or complex as the type has it.
  struct Side {
    int stride = 1;
    int distance = 0;
    int count = 0;
    int element_bytes = 0;

    auto operator<=>(const Side&) const = default;  // NOLINT(modernize-use-nullptr)
  };

  std::size_t extent_bytes(const Side& side) const {
    const std::size_t last = std::size_t{1} * (batch - 1) * side.distance +
                             std::size_t{1} * (side.count - 1) * side.stride;
    return (last + 1) * side.element_bytes;
  }

  void run(void* in_data, void* out_data, int direction, Fault fault) const;

  auto operator<=>(const Transform&) const = default;  // NOLINT(modernize-use-nullptr)

  cufftType type = CUFFT_C2C;
  int length = 0;
  int batch = 0;
  Side in;
  Side out;
};

}  // namespace starsieve::emulator
