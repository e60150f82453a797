// What the program's own symbol table tells of its kernels. A stripped program has no names, and
// its static shared memory is neither poisoned nor counted.
#pragma once

#include <span>
#include <string>
#include <vector>

namespace starsieve::emulator {

struct SharedVariable {
  std::string function;
  std::span<char> bytes;
};

// Without namespaces or parameters, as in "fold<4>".
std::string function_name(const void* function);
const std::vector<SharedVariable>& shared_variables();

}  // namespace starsieve::emulator
