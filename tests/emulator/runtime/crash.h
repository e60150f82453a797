// Says where a program was when it did what a GPU does not allow.
#pragma once

namespace starsieve::emulator {

// Null while the host runs.
void set_running_kernel(const char* name);

// Adds a line of explanation to segmentation faults, unless something else handles them.
void explain_crashes();

}  // namespace starsieve::emulator
