// The cards of this host, and why one cannot be used.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "cuda/plan/card.h"

namespace starsieve::gpu {

// At least one. Otherwise throws ScreenFailure (unavailable), with the cause and the remedy.
std::vector<Card> find_cards();

enum class Code { none, ptx, native };

// What a card would run of a program with these targets.
Code code_for(int capability, std::span<const int> native, std::span<const int> ptx);

// Makes the card this thread's, with blocking waits and the kernels loaded. Throws ScreenFailure.
void open_card(const Card& card);

// The numbers of the cards that open.
std::vector<int> usable_devices();

// The driver, the runtime, the embedded code and each card.
std::string describe_devices();

}  // namespace starsieve::gpu
