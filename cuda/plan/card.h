// What a card says of itself, to which the work is sized.
#pragma once

#include <cstddef>
#include <string>

namespace starsieve::gpu {

struct Card {
  int number = 0;
  std::string name;
  int capability = 0;  // 86 for sm_86
  std::size_t memory_bytes = 0;
  int multiprocessors = 0;
  int shared_bytes = 0;  // the most that a block can have
  double clock_hz = 0;
  double bytes_per_second = 0;  // of its memory, at the peak

  // "device 0, NVIDIA H100"
  std::string label() const { return "device " + std::to_string(number) + ", " + name; }
};

}  // namespace starsieve::gpu
