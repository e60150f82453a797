// The cards of this host, and why one cannot be used.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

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
  std::string label() const;
};

// At least one. Otherwise throws ScreenFailure (unavailable), with the cause and the remedy.
std::vector<Card> find_cards();

enum class Code { none, ptx, native };

// What a card would run of a program with these targets.
Code code_for(int capability, std::span<const int> native, std::span<const int> ptx);

// Makes the card this thread's, with blocking waits and the kernels loaded. Throws ScreenFailure.
void open_card(const Card& card);

}  // namespace starsieve::gpu
