// The STARSIEVE_EMULATOR_* variables.
#pragma once

#include "tests/emulator/emulator.h"

namespace starsieve::emulator {

// A value that makes no sense ends the program, lest a test pass without its fault.
Machine machine_from_environment();
void write_counters_if_asked(const Counters& counters);

}  // namespace starsieve::emulator
